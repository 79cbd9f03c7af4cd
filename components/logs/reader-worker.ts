import { expose } from "comlink";
import { AuditThread } from "@/lib/audit/audit-thread";
import { browserPlatform } from "./browser-platform";

expose(new AuditThread(browserPlatform));
