// Connects opencode to `moh hook`. Where moh is not installed, it does nothing.
import { spawnSync } from "node:child_process";
import { homedir } from "node:os";
import { join, resolve } from "node:path";

const data = process.env.XDG_DATA_HOME || join(homedir(), ".local", "share");
const log = resolve(data, "opencode", process.env.OPENCODE_DB || "opencode.db");
// A desktop app's PATH may lack ~/.local/bin.
const programs = ["moh", join(homedir(), ".local", "bin", "moh")];
const idleTools = ["glob", "list", "question", "skill", "task", "todoread", "todowrite", "webfetch", "websearch"];
const readingTools = ["grep", "read"];

// Synchronous, because `opencode run` exits without waiting for event handlers.
const run = (payload) => {
  const options = { input: JSON.stringify(payload), encoding: "utf8", timeout: 30000, windowsHide: true };
  for (const program of programs) {
    const { stdout, error } = spawnSync(program, ["hook", "opencode"], options);
    if (error?.code !== "ENOENT") return JSON.parse(stdout || "{}");
  }
  return {};
};

export const Moh = async ({ client, directory }) => {
  const memory = new Map();
  const windows = new Map();
  // For each sub-agent's session, the conversation that it works for.
  const conversations = new Map();

  const call = (event, session, details) => {
    const ids = conversations.has(session)
      ? { session_id: conversations.get(session), agent_id: session }
      : { session_id: session };
    try {
      const answer = run({ hook_event_name: event, ...ids, cwd: directory, transcript_path: log, ...details });
      const message = answer.systemMessage;
      if (message) client.tui.showToast({ body: { message, variant: "info" } }).catch(() => {});
      return answer.hookSpecificOutput ?? {};
    } catch {
      return {};
    }
  };

  const start = (session, source) => {
    const event = conversations.has(session) ? "SubagentStart" : "SessionStart";
    memory.set(session, call(event, session, { source }).additionalContext);
  };

  const noteParent = (session, parent) => {
    if (parent) conversations.set(session, conversations.get(parent) ?? parent);
  };

  return {
    event: async ({ event: { type, properties } }) => {
      const session = properties?.sessionID;
      // A sub-agent that is resumed in a new process is only updated.
      if (type === "session.created" || type === "session.updated") {
        noteParent(properties.info.id, properties.info.parentID);
      }
      if (conversations.has(session)) return;
      if (type === "session.compacted") start(session, "compact");
      if (type === "session.idle") {
        call("Stop", session, { context_window: { context_window_size: windows.get(session) } });
      }
    },

    "chat.message": async ({ sessionID }, { message, parts }) => {
      if (!memory.has(sessionID)) start(sessionID, "startup");
      if (conversations.has(sessionID)) return;
      const typed = parts.filter((part) => part.type === "text" && !part.synthetic);
      const prompt = typed.map((part) => part.text).join("\n");
      const text = call("UserPromptSubmit", sessionID, { prompt }).additionalContext;
      if (!text) return;
      const id = `${parts.at(-1).id}moh`;
      parts.push({ id, sessionID, messageID: message.id, type: "text", text, synthetic: true });
    },

    "experimental.chat.system.transform": async ({ sessionID, model }, { system }) => {
      windows.set(sessionID, model?.limit?.context);
      if (memory.get(sessionID)) system.push(memory.get(sessionID));
    },

    "tool.execute.before": async ({ tool, sessionID }, { args }) => {
      if (idleTools.includes(tool) || readingTools.includes(tool)) return;
      const answer = call("PreToolUse", sessionID, { tool_name: tool, tool_input: args });
      if (answer.permissionDecision === "deny") throw new Error(answer.permissionDecisionReason);
    },

    "tool.execute.after": async ({ tool, sessionID, args }, result) => {
      if (idleTools.includes(tool) || !result) return;
      const exit = result.metadata?.exit;
      const tool_response = { output: exit ? result.output : "", exit };
      const text = call("PostToolUse", sessionID, { tool_name: tool, tool_input: args, tool_response }).additionalContext;
      if (!text) return;
      // An MCP tool's result has parts in place of `output`.
      if (Array.isArray(result.content)) result.content.push({ type: "text", text });
      else result.output += `\n\n${text}`;
    },
  };
};
