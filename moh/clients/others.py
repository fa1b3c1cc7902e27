"""Agents that moh has no hooks for. The pointer in AGENTS.md tells them to call it themselves."""

from moh.clients import install as wiring
from moh.clients.install import Client

CURSOR = Client(
    title="Cursor",
    signs=(".cursor", ".cursorrules"),
    wirings=lambda project: (),
    mcp=lambda project: wiring.mcp_server(".cursor/mcp.json"),
)
ANY_OTHER = Client(
    title="Other agents",
    signs=("AGENTS.md", ".github/copilot-instructions.md", ".windsurf", ".clinerules"),
    wirings=lambda project: (),
    mcp=lambda project: wiring.mcp_server(".mcp.json"),
)
