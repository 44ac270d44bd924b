// Installed by `bearings setup`, which may replace or remove it. Delete this line to keep your own edits.
import { execFile } from "node:child_process"

const [program, ...args] = BEARINGS

export const Bearings = async ({ client, directory }) => {
  const created = new Set() // Sessions that began in this run. Any other is a resumed one.
  const started = new Set()
  const reminders = new Map()

  // Resolves to the text for the model, if there is any. No failure may reach OpenCode.
  const hook = (hook_event_name, session_id, source) =>
    new Promise((resolve) => {
      const child = execFile(program, [...args, "hook"], { timeout: 30000 }, (_error, stdout) => resolve(stdout))
      child.stdin.on("error", () => {})
      child.stdin.end(JSON.stringify({ client: "opencode", hook_event_name, session_id, source, cwd: directory }))
    })
      .then(JSON.parse)
      .then(({ systemMessage, hookSpecificOutput }) => {
        client.tui?.showToast({ body: { message: systemMessage, variant: "info" } }).catch(() => {})
        return hookSpecificOutput.additionalContext
      })
      .catch(() => undefined)

  const isSubagent = (id) => client.session.get({ path: { id } }).then(({ data }) => !!data?.parentID, () => false)

  return {
    event: async ({ event: { type, properties } }) => {
      if (type === "session.created") created.add(properties.info.id)
      if (type === "session.compacted" && started.has(properties.sessionID)) {
        reminders.set(properties.sessionID, hook("SessionStart", properties.sessionID, "compact"))
      }
    },
    "chat.message": async ({ sessionID }, { message, parts }) => {
      if (started.has(sessionID) || !parts.length || (await isSubagent(sessionID))) return
      started.add(sessionID)
      const text = await hook("SessionStart", sessionID, created.has(sessionID) ? "startup" : "resume")
      if (!text) return
      parts.push({ id: `${parts.at(-1).id}b`, sessionID, messageID: message.id, type: "text", text, synthetic: true })
    },
    "experimental.session.compacting": async ({ sessionID }) => {
      reminders.delete(sessionID)
      if (started.has(sessionID)) await hook("PreCompact", sessionID)
    },
    // After an automatic compaction the agent goes on with no new message, so the reminder is system text.
    "experimental.chat.system.transform": async ({ sessionID }, { system }) => {
      const text = await reminders.get(sessionID)
      if (text) system.push(text)
    },
    dispose: async () => {
      await Promise.all([...started].map((id) => hook("SessionEnd", id)))
    },
  }
}
