"""Runs a project's __main__.py through the Automation API, which needs no language host: inline.py STACK COMMAND."""

import runpy
import sys

from pulumi import automation

name, command = sys.argv[1:]


def program():
    runpy.run_path("__main__.py")


stack = automation.select_stack(name, project_name="unused", program=program, opts=automation.LocalWorkspaceOptions(work_dir="."))
try:
    if command == "preview":
        stack.preview(on_output=print, color="never")
    else:
        stack.up(on_output=print, color="never", expect_no_changes=command == "no-op")
except automation.CommandError as error:
    sys.exit(str(error))
