import { m } from "@tallyship/i18n/messages";
import { CircleCheck, CircleHelp, type LucideIcon, OctagonX, Repeat2, ScanLine } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { cn } from "@/lib/cn";
import { createStore } from "@/lib/store";

export type Verdict = "good" | "repeated" | "unsure" | "wrong";

interface Manner {
  word(): string;
  icon: LucideIcon;
  colours: string;
  hertz: number;
  wave: OscillatorType;
  /** Milliseconds on, off, on…, for the tone and the vibration alike. */
  rhythm: number[];
}

const MANNERS: Record<Verdict, Manner> = {
  good: { word: m.scanner_good, icon: CircleCheck, colours: "bg-success", hertz: 1760, wave: "sine", rhythm: [90] },
  repeated: {
    word: m.scanner_repeated,
    icon: Repeat2,
    colours: "bg-warning",
    hertz: 880,
    wave: "triangle",
    rhythm: [70, 70, 70],
  },
  unsure: {
    word: m.scanner_unsure,
    icon: CircleHelp,
    colours: "bg-warning",
    hertz: 660,
    wave: "triangle",
    rhythm: [350],
  },
  wrong: {
    word: m.scanner_wrong,
    icon: OctagonX,
    colours: "bg-danger",
    hertz: 220,
    wave: "sawtooth",
    rhythm: [280, 80, 280, 80, 280],
  },
};

const latest = createStore<{ verdict: Verdict; text?: ReactNode; serial: number } | undefined>(undefined);
let audio: AudioContext | undefined;

function sound({ hertz, wave, rhythm }: Manner): void {
  audio ??= new AudioContext();
  void audio.resume();
  let at = audio.currentTime;
  for (const [step, ms] of rhythm.entries()) {
    if (step % 2 === 0) {
      const tone = new OscillatorNode(audio, { frequency: hertz, type: wave });
      tone.connect(new GainNode(audio, { gain: 0.4 })).connect(audio.destination);
      tone.start(at);
      tone.stop(at + ms / 1000);
    }
    at += ms / 1000;
  }
}

/** Tells how a scan went by sound, vibration and the banner of the `ScanInput` on screen. */
export function signal(verdict: Verdict, text?: ReactNode): void {
  latest.set({ verdict, text, serial: (latest.get()?.serial ?? 0) + 1 });
  // Browsers allow neither sound nor vibration before the user has interacted with the page.
  if (navigator.userActivation?.hasBeenActive === false) return;
  navigator.vibrate?.(MANNERS[verdict].rhythm);
  sound(MANNERS[verdict]);
}

/** Safari plays nothing unless sound was first started by a touch, and the camera's scans come without one. */
function unlockSound(): void {
  audio ??= new AudioContext();
  void audio.resume();
}

export function SignalBanner(): ReactNode {
  const shown = latest.use();
  useEffect(() => {
    addEventListener("click", unlockSound, { once: true });
    return () => {
      removeEventListener("click", unlockSound);
      latest.set(undefined);
    };
  }, []);
  const manner = shown && MANNERS[shown.verdict];
  const Icon = manner?.icon ?? ScanLine;
  return (
    <div role="status" data-verdict={shown?.verdict}>
      <div
        key={shown?.serial}
        className={cn(
          "flex min-h-20 items-center gap-3 rounded-lg px-4 py-3 motion-safe:animate-appear",
          manner ? `${manner.colours} text-on-accent` : "border border-dashed bg-surface text-muted",
        )}
      >
        <Icon className="size-9 shrink-0" />
        <div className="min-w-0">
          <p className="font-semibold text-lg">{manner?.word() ?? m.scanner_ready()}</p>
          {shown?.text && <div className="text-base">{shown.text}</div>}
        </div>
      </div>
    </div>
  );
}
