"""Setting up Cursor. It gets no hooks; the pointer in AGENTS.md tells it to call moh itself."""

from moh.clients.install import Client, mcp_server

CLIENT = Client(
    title="Cursor",
    signs=(".cursor", ".cursorrules"),
    mcp=lambda project: mcp_server(".cursor/mcp.json"),
)
