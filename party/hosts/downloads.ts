// A room's answers to those who ask for a file.
import type { Archive } from "./archive";
import { refuse, type FileCall } from "./calls";

export const NO_RECORDING = "There is no such recording. It may have expired.";

function download(body: ReadableStream<Uint8Array>, name: string): Response {
  return new Response(body, {
    headers: {
      "content-type": "application/octet-stream",
      "content-disposition": `attachment; filename="${name}"`,
      "x-content-type-options": "nosniff",
      "cache-control": "no-store",
    },
  });
}

export function serveFile(archive: Archive, code: string, call: FileCall): Response {
  if (call.kind === "recording") {
    const recording = archive.recording(call.key);
    return recording ? download(recording, "match.sightline") : refuse(404, NO_RECORDING);
  }
  const log = archive.auditLog(call.back);
  return log ? download(log, `${code}.audit`) : refuse(404, "The room has no such audit log. Is AUDIT_LOG set?");
}
