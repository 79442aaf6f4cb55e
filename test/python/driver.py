"""Runs one generated sub-agent of the project in the current folder, with a scripted model.

Reads {"name", "calls"} from standard input, and prints what the model saw. The argument is "sync" or "async".
LangChain is real. The loader and the tools stand in for those of the DeepAgents CLI.
"""

import asyncio
import importlib.util
import json
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

from langchain.agents import create_agent
from langchain.agents.middleware import AgentMiddleware
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage
from langchain_core.outputs import ChatGeneration, ChatResult
from langchain_core.tools import tool

trial = json.loads(sys.stdin.buffer.read())
seen = {"offered": []}


class ScriptedModel(BaseChatModel):
    @property
    def _llm_type(self):
        return "scripted"

    def bind_tools(self, tools, **_):
        seen["offered"] = [each["type"] if isinstance(each, dict) else each.name for each in tools]
        return self

    def _generate(self, messages, *_, **__):
        seen["prompt"] = messages[0].text
        seen["replies"] = [{"status": each.status, "text": each.text} for each in messages if each.type == "tool"]
        turn = len(seen["replies"])
        calls = [{**call, "id": f"turn-{turn}"} for call in trial["calls"][turn : turn + 1]]
        return ChatResult(generations=[ChatGeneration(message=AIMessage("Done.", tool_calls=calls))])


def local(file_path):
    return Path(file_path.lstrip("/"))


def read_file(file_path: str):
    return local(file_path).read_text()


def write_file(file_path: str, content: str):
    local(file_path).write_text(content)


def edit_file(file_path: str, old_string: str, new_string: str):
    write_file(file_path, read_file(file_path).replace(old_string, new_string))


def delete(file_path: str):
    local(file_path).unlink()


def execute(command: str):
    subprocess.run(command, shell=True, check=True)


def lookup():
    return "looked up"


class BuiltInTools(AgentMiddleware):
    """As in DeepAgents, these come from a middleware that is ahead of the spec's own."""

    tools = [
        *(tool(run, description="Built in.") for run in (read_file, write_file, edit_file, delete, execute)),
        *(tool(name, description="Built in.")(lambda: "") for name in ("ls", "glob", "grep")),
    ]


def load_specs(folder):
    file, function = json.loads((folder / "extension.json").read_text())["entrypoint"].split(":")
    module_spec = importlib.util.spec_from_file_location("extension", folder / file)
    module = importlib.util.module_from_spec(module_spec)
    module_spec.loader.exec_module(module)
    specs = []
    getattr(module, function)(SimpleNamespace(register_subagent=specs.append))
    return {spec["name"]: spec for spec in specs}


spec = load_specs(Path.cwd() / ".deepagents/extensions/rolecast")[trial["name"]]
agent = create_agent(
    ScriptedModel(),
    system_prompt=spec["system_prompt"],
    tools=[tool(lookup, description="A tool of the user's own."), {"type": "run_by_the_provider"}],
    middleware=[BuiltInTools(), *spec.get("middleware", [])],
)
task = {"messages": "Begin."}
if sys.argv[1] == "async":
    asyncio.run(agent.ainvoke(task))
else:
    agent.invoke(task)
print(json.dumps({**seen, "description": spec["description"], "model": spec.get("model")}))
