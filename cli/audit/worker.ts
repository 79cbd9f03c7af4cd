import { type MessagePort, parentPort } from "node:worker_threads";
import { type Endpoint, expose } from "comlink";
import { AuditThread } from "@/lib/audit/audit-thread";
import { nodePlatform } from "./platform";

// A port in Node has the browser's event methods too, which its type leaves out.
expose(new AuditThread(nodePlatform), parentPort as MessagePort & Endpoint);
