from moh.clients import install
from moh.clients.hook_entries import commands_in, hooks

from .hook import DIALECT

SETTINGS = ".toy/mine.json"

CLIENT = install.Client(
    title="Toy",
    signs=(".toy",),
    dialect=DIALECT,
    patches=lambda project: [hooks(SETTINGS, DIALECT, lambda event: {})],
    personal_files=(SETTINGS,),
    mcp=lambda project: install.mcp_server(SETTINGS),
    hook_commands=lambda project: commands_in(project, SETTINGS, DIALECT),
)
