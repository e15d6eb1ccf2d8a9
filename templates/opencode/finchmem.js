// Written by finchmem, which updates and removes this file. Delete this line to keep your own edits.
// OpenCode has no command hooks. This turns its events into Claude Code's, and passes them to `finchmem hook`.
import { spawn } from "node:child_process"

const HOOK = {hook}
const SERVER = {server}
// A session has no end event. It counts as ended when OpenCode closes, or after this long without a turn.
const IDLE_MS = 10 * 60 * 1000
const TOOLS = { bash: "Bash", edit: "Edit", multiedit: "Edit", write: "Write", apply_patch: "apply_patch" }

// Any failure is an empty answer, so that the session goes on.
function runHook(payload) {
  return new Promise((resolve) => {
    const child = spawn(HOOK[0], HOOK.slice(1), { stdio: ["pipe", "pipe", "ignore"], timeout: 30000 })
    let printed = ""
    child.stdout.setEncoding("utf8").on("data", (text) => (printed += text))
    child.on("error", () => resolve("")).on("close", () => resolve(printed))
    child.stdin.on("error", () => {}).end(JSON.stringify(payload))
  })
    .then((printed) => JSON.parse(printed).hookSpecificOutput ?? {})
    .catch(() => ({}))
}

export const Finchmem = async ({ directory }) => {
  const parents = new Map() // of sub-agents' sessions
  const created = new Set()
  const started = new Set()
  const unread = new Map() // sessions with new turns, each with its idle timer
  const reminders = new Map() // by call: the model can hear them only with its result

  const fire = (name, id, fields = {}) => {
    const who = parents.has(id) ? { session_id: parents.get(id), agent_id: id } : { session_id: id }
    return runHook({ hook_event_name: name, cwd: directory, ...who, ...fields })
  }
  const end = (id) => {
    clearTimeout(unread.get(id))
    return unread.delete(id) && fire("SessionEnd", id)
  }
  const call = (tool, args = {}) => ({
    tool_name: TOOLS[tool],
    tool_input: { command: args.command ?? args.patchText, workdir: args.workdir, file_path: args.filePath },
  })
  const compacted = new Set()
  const start = (id) => {
    started.add(id)
    const source = compacted.delete(id) ? "compact" : created.has(id) ? "startup" : "resume"
    return fire(parents.has(id) ? "SubagentStart" : "SessionStart", id, { source })
  }

  return {
    config: async (config) => {
      if (SERVER) config.mcp = { finchmem: { type: "local", command: SERVER }, ...config.mcp }
    },
    event: async ({ event: { type, properties } }) => {
      const id = properties?.sessionID ?? properties?.info?.id
      if (type === "session.created") {
        created.add(id)
        if (properties.info.parentID) parents.set(id, properties.info.parentID)
      } else if (type === "session.compacted") {
        compacted.add(id)
        started.delete(id)
      } else if (type === "session.idle" && unread.has(id)) {
        clearTimeout(unread.get(id))
        unread.set(id, setTimeout(end, IDLE_MS, id).unref())
      }
    },
    dispose: () => Promise.all([...unread.keys()].map(end)),
    "chat.message": async ({ sessionID: id }, { message, parts }) => {
      const answers = started.has(id) ? [] : [await start(id)]
      if (!parents.has(id)) {
        clearTimeout(unread.get(id))
        unread.set(id, undefined)
        const typed = parts.filter((part) => part.type === "text" && !part.synthetic)
        answers.push(await fire("UserPromptSubmit", id, { prompt: typed.map((part) => part.text).join("\n") }))
      }
      const text = answers.flatMap((answer) => answer.additionalContext ?? []).join("\n")
      // A synthetic part reaches the model, is not shown, and is never read back as the user's words.
      const part = { type: "text", text, synthetic: true, sessionID: id, messageID: message.id }
      if (text && parts.length) parts.push({ ...part, id: `${parts.at(-1).id}m` })
    },
    "experimental.session.compacting": async ({ sessionID: id }) => {
      if (!parents.has(id)) await fire("PreCompact", id)
    },
    "tool.execute.before": async ({ tool, sessionID, callID }, { args }) => {
      const answer = TOOLS[tool] ? await fire("PreToolUse", sessionID, call(tool, args)) : {}
      if (answer.permissionDecision === "deny") throw new Error(answer.permissionDecisionReason)
      if (answer.additionalContext) reminders.set(callID, answer.additionalContext)
    },
    "tool.execute.after": async ({ tool, sessionID, callID, args }, result) => {
      const failure = tool === "bash" && result.metadata?.exit && { ...call(tool, args), error: result.output }
      const lesson = failure ? await fire("PostToolUseFailure", sessionID, failure) : {}
      for (const text of [reminders.get(callID), lesson.additionalContext]) if (text) result.output += `\n\n${text}`
      reminders.delete(callID)
    },
  }
}
