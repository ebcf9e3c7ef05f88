// pi's agent loop on chat completions, with its own session log. Arguments: URL FRAMES LOGS.
import fs from "node:fs";
import { Agent } from "@earendil-works/pi-agent-core";
import { createModels, createProvider } from "@earendil-works/pi-ai";
import { openAICompletionsApi } from "@earendil-works/pi-ai/api/openai-completions.lazy";
// One file of the coding agent, so that pi is not charged for loading the rest.
import { SessionManager } from "./node_modules/@earendil-works/pi-coding-agent/dist/core/session-manager.js";

const [, , baseUrl, frames, logs] = process.argv;

function* results() {
  for (let number = 0; ; number++) {
    const read = (suffix, encoding) => fs.readFileSync(`${frames}/${number}.${suffix}`, encoding);
    const text = { type: "text", text: read("txt", "utf8") };
    const image = { type: "image", mimeType: "image/jpeg", data: read("jpg", "base64") };
    yield { content: [text, image], details: {} };
  }
}

const upcoming = results();
const tool = {
  name: "observe",
  label: "observe",
  description: "Look at the screen.",
  parameters: { type: "object", properties: {} },
  execute: async () => upcoming.next().value,
};
const model = {
  provider: "loopback",
  api: "openai-completions",
  baseUrl,
  id: "bench",
  name: "bench",
  input: ["text", "image"],
  reasoning: false,
  contextWindow: 1e7,
  maxTokens: 4096,
  cost: { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 },
};
const apiKey = { name: "none", resolve: async () => ({ auth: { apiKey: "none" } }) };
const provider = { id: model.provider, baseUrl, models: [model], auth: { apiKey } };
const registry = createModels();
registry.setProvider(createProvider({ ...provider, api: openAICompletionsApi() }));

const log = SessionManager.create(logs, logs);
const agent = new Agent({
  streamFn: (...request) => registry.streamSimple(...request),
  initialState: { model, systemPrompt: "You play a game.", tools: [tool] },
});
agent.subscribe(({ type, message }) => {
  if (type === "message_end") log.appendMessage(message);
});
await agent.prompt("Play.");
if (agent.state.errorMessage) throw new Error(agent.state.errorMessage);
