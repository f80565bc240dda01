import { can, type Permission, type Role } from "@tallyship/api/platform/access/role.rules";
import { m } from "@tallyship/i18n/messages";
import type { LinkProps } from "@tanstack/react-router";
import {
  ArrowLeftRight,
  Banknote,
  Calculator,
  CalendarCheck,
  ChartBar,
  CirclePlus,
  CircleUser,
  Container,
  FileText,
  FileUp,
  History,
  House,
  LayoutDashboard,
  LifeBuoy,
  type LucideIcon,
  Package,
  PackageSearch,
  PenLine,
  Route,
  ScanLine,
  ScrollText,
  Send,
  Settings,
  Ship,
  Tags,
  Truck,
  UserCog,
  Users,
  Warehouse,
} from "lucide-react";
import { sectionsFor } from "./settings-sections";

export interface NavigationEntry {
  to: LinkProps["to"];
  label(): string;
  icon: LucideIcon;
  permission?: Permission;
  /** For an entry that no single permission controls. */
  isFor?(role: Role): boolean;
  /** Found with Ctrl-K, and not shown in the sidebar. */
  searchOnly?: boolean;
  /** Stays in sight when a short screen scrolls the other entries. */
  pinned?: boolean;
}

/** Entries in groups, which a gap sets apart. */
export type Navigation = NavigationEntry[][];

export function navigationFor(role: Role, navigation: Navigation): Navigation {
  const isShown = ({ permission, isFor }: NavigationEntry): boolean =>
    (!permission || can(role, permission)) && (isFor?.(role) ?? true);
  return navigation.map((group) => group.filter(isShown));
}

const TRACK: NavigationEntry = { to: "/track", label: m.nav_track, icon: PackageSearch };

export const ADMIN_NAVIGATION: Navigation = [
  [
    { to: "/admin", label: m.nav_dashboard, icon: LayoutDashboard },
    { to: "/admin/shipments", label: m.nav_shipments, icon: Package },
    { to: "/admin/containers", label: m.nav_containers, icon: Container },
    { to: "/admin/maritime", label: m.maritime_title, icon: Ship },
    { to: "/admin/customers", label: m.nav_customers, icon: Users },
    { to: "/admin/reports", label: m.reports_title, icon: ChartBar },
  ],
  [
    { to: "/admin/scanner", label: m.receive_nav_scanner, icon: ScanLine, permission: "shipments:write" },
    { to: "/admin/warehouse", label: m.receive_nav_warehouse, icon: Warehouse },
    { to: "/admin/bookings", label: m.nav_bookings, icon: CalendarCheck },
    { to: "/admin/pickups", label: m.pickups_title, icon: Truck },
    { to: "/admin/tickets", label: m.ticket_inbox, icon: LifeBuoy },
  ],
  [
    { to: "/admin/invoices", label: m.invoices_title, icon: FileText },
    { to: "/admin/payments", label: m.payments_title, icon: Banknote },
    { to: "/admin/receipts", label: m.handover_receipts, icon: PenLine },
    { to: "/admin/cash-close", label: m.till_title, icon: Calculator, permission: "payments:take" },
    { to: "/admin/outbox", label: m.outbox_title, icon: Send, permission: "messages:send" },
  ],
  [
    { to: "/admin/routes", label: m.nav_routes, icon: Route },
    { to: "/admin/tariffs", label: m.tariff_title, icon: Tags },
    { to: "/admin/exchange-rates", label: m.fx_title, icon: ArrowLeftRight },
    { to: "/admin/imports", label: m.importer_title, icon: FileUp, permission: "data:import", searchOnly: true },
    { to: "/admin/team", label: m.nav_team, icon: UserCog, permission: "team:manage" },
    { to: "/admin/audit", label: m.audit_title, icon: History, permission: "audit:read" },
    TRACK,
    {
      to: "/admin/shipments/new",
      label: m.shipment_new,
      icon: CirclePlus,
      permission: "shipments:write",
      searchOnly: true,
    },
    {
      to: "/admin/bookings/quotes/new",
      label: m.quotes_new,
      icon: CirclePlus,
      permission: "shipments:write",
      searchOnly: true,
    },
    {
      to: "/admin/settings",
      label: m.settings_title,
      icon: Settings,
      pinned: true,
      isFor: (role) => sectionsFor(role).length > 0,
    },
  ],
];

const HOME: NavigationEntry = { to: "/customer", label: m.portal_home, icon: House };
const MY_INVOICES: NavigationEntry = { to: "/customer/invoices", label: m.invoices_title, icon: FileText };

export const CUSTOMER_NAVIGATION: Navigation = [
  [
    HOME,
    { to: "/customer/shipments", label: m.nav_my_shipments, icon: Package },
    { to: "/customer/book", label: m.booking_new, icon: CirclePlus },
  ],
  [
    MY_INVOICES,
    { to: "/customer/payments", label: m.payments_title, icon: Banknote },
    { to: "/customer/receipts", label: m.handover_receipts, icon: PenLine },
    { to: "/customer/statement", label: m.portal_statement, icon: ScrollText },
    { to: "/customer/reports", label: m.portal_reports, icon: ChartBar },
  ],
  [
    TRACK,
    { to: "/customer/support", label: m.support_title, icon: LifeBuoy },
    { to: "/customer/account", label: m.account_title, icon: CircleUser },
  ],
];

export const CUSTOMER_TABS: NavigationEntry[] = [
  HOME,
  { to: "/customer/shipments", label: m.nav_shipments, icon: Package },
  { to: "/customer/book", label: m.portal_tab_book, icon: CirclePlus },
  MY_INVOICES,
];

/** A link to `/admin` or `/customer` matches exactly, or it would be marked active on every page below it. */
export function activeOn(to: NavigationEntry["to"]): { exact: boolean; includeSearch: false } {
  return { exact: to === "/admin" || to === "/customer", includeSearch: false };
}
