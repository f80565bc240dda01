import { type ReactNode, useId } from "react";
import { type Option, Select } from "@/components/ui/input";
import { cn } from "@/lib/cn";

/** More than this would push the form off a phone's screen. */
const MOST_SHOWN = 6;

interface TapChoiceProps {
  label: string;
  hint?: string;
  options: Option[];
  /** Undefined while none is chosen. */
  value: string | undefined;
  onChange(value: string): void;
  className?: string;
}

const UNCHOSEN = "unchosen";

/** A choice that takes one tap where the options are few, since a list takes two. */
export function TapChoice({ label, hint, options, value, onChange, className }: TapChoiceProps): ReactNode {
  const group = useId();
  const isChosen = options.some((option) => option.value === value);
  return (
    <fieldset className={cn("min-w-0 space-y-1.5", className)}>
      <legend className="font-medium">{label}</legend>
      {options.length > MOST_SHOWN ? (
        <Select
          aria-label={label}
          className="min-h-12"
          value={isChosen ? value : UNCHOSEN}
          options={isChosen ? options : [{ value: UNCHOSEN, label: "" }, ...options]}
          onChange={(event) => onChange(event.target.value)}
        />
      ) : (
        <div className="flex flex-wrap gap-2">
          {options.map((option) => (
            <Choice
              key={option.value}
              group={group}
              checked={option.value === value}
              onChoose={() => onChange(option.value)}
            >
              <bdi>{option.label}</bdi>
            </Choice>
          ))}
        </div>
      )}
      {hint && <p className={cn("text-[13px]", isChosen ? "text-muted" : "text-warning")}>{hint}</p>}
    </fieldset>
  );
}

interface ChoiceProps {
  group: string;
  checked: boolean;
  onChoose(): void;
  children: ReactNode;
}

export function Choice({ group, checked, onChoose, children }: ChoiceProps): ReactNode {
  return (
    <label className="flex min-h-12 grow items-center gap-3 rounded-md border px-3 py-2 has-checked:border-accent has-checked:bg-accent-soft">
      <input
        type="radio"
        name={group}
        className="size-5 shrink-0 accent-accent"
        checked={checked}
        onChange={onChoose}
      />
      <span className="min-w-0 flex-1">{children}</span>
    </label>
  );
}
