// Usage: node client.js EBIPILOT CALLS
//
// Makes the calls, a JSON list of {name, arguments}, with the official TypeScript SDK,
// which checks each result against its tool's output schema. Prints the results as JSON.
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

const [command, calls] = process.argv.slice(2);
const client = new Client({ name: "ebipilot-tests", version: "1" });
await client.connect(new StdioClientTransport({ command, args: ["mcp"], env: process.env }));
await client.listTools();

const results = [];
for (const call of JSON.parse(calls)) {
  // Only progress keeps a long build from timing out.
  results.push(await client.callTool(call, undefined, { resetTimeoutOnProgress: true, onprogress() {} }));
}
await client.close();
console.log(JSON.stringify(results));
