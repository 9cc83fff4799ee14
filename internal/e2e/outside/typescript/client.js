// Usage: node client.js SERVER CALLS
//
// SERVER is the ebipilot command, or the URL of "ebipilot mcp --http".
// Makes the calls, a JSON list of {name, arguments}, with the official TypeScript SDK,
// which checks each result against its tool's output schema. Prints the results as JSON.
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";

const [server, calls] = process.argv.slice(2);
const client = new Client({ name: "ebipilot-tests", version: "1" });
const transport = server.startsWith("http://")
  ? new StreamableHTTPClientTransport(new URL(server))
  : new StdioClientTransport({ command: server, args: ["mcp"], env: process.env });
await client.connect(transport);
await client.listTools();

const results = [];
for (const call of JSON.parse(calls)) {
  // Only progress keeps a long build from timing out.
  results.push(await client.callTool(call, undefined, { resetTimeoutOnProgress: true, onprogress() {} }));
}
await client.close();
console.log(JSON.stringify(results));
