from moh.clients import install

from .hook import DIALECT

SETTINGS = ".toy/mine.json"

CLIENT = install.Client(
    title="Toy",
    signs=(".toy",),
    dialect=DIALECT,
    patches=lambda project: [install.hooks(SETTINGS, DIALECT, lambda event: {})],
    personal_files=(SETTINGS,),
    mcp=lambda project: install.mcp_server(SETTINGS),
    hook_commands=lambda project: install.commands_in(project, SETTINGS, DIALECT),
)
