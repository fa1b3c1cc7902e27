"""Setting up any other agent. The pointer in AGENTS.md tells it to call moh itself."""

from moh.clients.install import Client, mcp_server

CLIENT = Client(
    title="Other agents",
    signs=("AGENTS.md", ".windsurf", ".clinerules"),
    mcp=lambda project: mcp_server(".mcp.json"),
    is_fallback=True,
)
