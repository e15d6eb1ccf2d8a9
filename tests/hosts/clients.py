"""How each maker's client is pointed at the stub, prompted, and made to use a tool."""

import json
import os
import re
import shutil
import subprocess
import time
from pathlib import Path

from hosts.stub import Call, text_of

CLIENTS = os.environ.get("FINCHMEM_CLIENTS")
NODE = shutil.which("node")
MADE_UP_KEY = "made-up-key"
PATIENCE = 120


class Client:
    listed_skill = "Keep the user's long-term memory with finchmem"

    def __init__(self, box, stub):
        self.box, self.stub = box, stub
        box.project()
        (box.bin / self.name).symlink_to(Path(CLIENTS, self.name))
        (box.bin / "node").symlink_to(NODE)
        # The default places, since Codex hides most variables from what it starts.
        for variable in ("FINCHMEM_STORE", "FINCHMEM_STATE", "FINCHMEM_NOW"):
            del box.env[variable]
        box.store = box.home / ".finchmem"
        box.env |= {"PATH": f"{box.env['PATH']}:/usr/bin:/bin", "TERM": "xterm-256color", "SHELL": "/bin/bash"}
        self.has_terminal = False
        self.point_at_stub()

    def command(self, *arguments, stdin="", env=None):
        """All that the client prints."""
        options = {"env": self.box.env | (env or {}), "cwd": self.box.cwd, "timeout": PATIENCE}
        done = subprocess.run([self.name, *map(str, arguments)], input=stdin, capture_output=True, text=True, **options)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout + done.stderr

    def ask(self, prompt, *replies, trusting=True):
        """One headless run. Returns each request's text. Without `trusting`, default permissions hold."""
        self.stub.replies.extend(replies)
        self.stub.turns.clear()
        self.printed = self.command(*self.headless(prompt), *(self.trust if trusting else ()))
        assert not self.stub.replies, self.printed
        return list(map(text_of, self.stub.turns))

    def write(self, path, text):
        (self.box.home / path).parent.mkdir(parents=True, exist_ok=True)
        (self.box.home / path).write_text(text if isinstance(text, str) else json.dumps(text))

    def wait_for(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not (result := condition()):
            assert time.monotonic() < deadline, self.screen() if self.has_terminal else self.box.json("status")
            time.sleep(0.3)
        return result

    def converse(self, *said):
        """A session with a person at the keys, to its end. Hooks take a headless run for a script's."""
        self.open_terminal()
        for text in said:
            if text == self.compact:
                self._compact()
                continue
            self.stub.replies.append(answer := f"Answer{len(self.stub.turns)}")
            self.type(text)
            self.see(answer)
            time.sleep(2)  # the turn's last events come after its text
        self.type("/quit")
        self.wait_for(lambda: self.tmux("has-session").returncode)

    def _compact(self):
        asked = self.stub.count
        self.type(self.compact)
        self.wait_for(lambda: self.stub.count > asked)
        time.sleep(3)

    def start_terminal(self, *arguments):
        self.has_terminal = True
        self.tmux("new-session", "-d", "-x", "150", "-y", "50", self.name, *arguments)

    def tmux(self, *arguments):
        command = ["tmux", "-S", "../tmux", "-f", "/dev/null", *arguments]
        return subprocess.run(command, env=self.box.env, cwd=self.box.cwd, capture_output=True, text=True)

    def screen(self):
        return self.tmux("capture-pane", "-p").stdout

    def see(self, pattern):
        self.wait_for(lambda: re.search(pattern, self.screen()))

    def press(self, *keys):
        for key in keys:
            time.sleep(0.7)  # a key that follows at once counts as pasted
            self.tmux("send-keys", key)

    def type(self, text):
        self.tmux("send-keys", "-l", text)
        self.see(re.escape(text))  # a busy client would take the text and the key for one paste
        self.press("Enter")

    def close(self):
        if self.has_terminal:
            self.tmux("kill-server")


class Claude(Client):
    name, compact, trust = "claude", "/compact", ("--allowedTools", "Bash", "mcp__finchmem", "Skill(remember)")

    def point_at_stub(self):
        self.box.env |= {"ANTHROPIC_BASE_URL": self.stub.url, "ANTHROPIC_API_KEY": MADE_UP_KEY}
        self.box.env |= {"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1", "DISABLE_AUTOUPDATER": "1"}

    def headless(self, prompt):
        return "-p", prompt, "--permission-mode", "manual"

    def shell(self, line):
        return Call("Bash", {"command": line})

    def mcp(self, tool, **arguments):
        return Call(f"mcp__finchmem__{tool}", arguments)

    def converse(self, *said):
        """Its terminal will not start without a network, so this talks to it as an app on the Agent SDK does."""
        command = ["claude", "-p", "--verbose", "--input-format", "stream-json", "--output-format", "stream-json"]
        options = {"env": self.box.env | {"CLAUDE_CODE_ENTRYPOINT": "sdk-py"}, "cwd": self.box.cwd, "text": True}
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, **options) as app:
            for text in said:
                message = {"type": "user", "message": {"role": "user", "content": text}}
                print(json.dumps(message), file=app.stdin, flush=True)
                assert any(json.loads(line)["type"] == "result" for line in app.stdout)
            app.communicate(timeout=PATIENCE)


class Codex(Client):
    name, compact, trust = "codex", "/compact", ()
    listed_skill = "remember/SKILL.md"

    def point_at_stub(self):
        self.box.env["STUB_KEY"] = MADE_UP_KEY
        lines = ['model_provider = "stub"', "check_for_update_on_startup = false", "analytics.enabled = false"]
        lines += ["[features]", "apps = false", "remote_plugin = false"]
        # The scratch home is in a temporary folder, which the sandbox may write. A real home is not.
        lines += ["[sandbox_workspace_write]", "exclude_slash_tmp = true", "exclude_tmpdir_env_var = true"]
        lines += ["[model_providers.stub]", 'name = "stub"', f'base_url = "{self.stub.url}/v1"', 'env_key = "STUB_KEY"']
        self.write(".codex/config.toml", "\n".join(lines) + "\n")

    def headless(self, prompt):
        """Only its terminal can trust a hook, and `open_terminal` does that as a user would."""
        return "exec", "--dangerously-bypass-hook-trust", "-s", "workspace-write", prompt

    def shell(self, line):
        return Call("exec", f"text((await tools.exec_command({json.dumps({'cmd': line})})).output)")

    def mcp(self, tool, **arguments):
        return Call("exec", f"text(await tools.mcp__finchmem__{tool}({json.dumps(arguments)}))")

    def open_terminal(self):
        self.start_terminal("--no-daemon")  # under the daemon a session ends a minute after /quit
        self.see("Trust this")
        self.press("Enter")
        self.see("Hooks need review")
        self.press("Down", "Enter")
        self.see("Ask Codex")
        time.sleep(2)


class Gemini(Client):
    name, compact, trust = "gemini", "/compress", ("--approval-mode", "yolo")

    def point_at_stub(self):
        self.box.env |= {"GOOGLE_GEMINI_BASE_URL": self.stub.url, "GEMINI_API_KEY": MADE_UP_KEY}
        settings = {
            "security": {"auth": {"selectedType": "gemini-api-key"}},
            "privacy": {"usageStatisticsEnabled": False},
        }
        self.write(".gemini/settings.json", f"// It allows comments.\n{json.dumps(settings)}")
        self.write(".gemini/trustedFolders.json", {str(self.box.cwd): "TRUST_FOLDER"})

    def headless(self, prompt):
        return "-m", "flash", "-p", prompt

    def shell(self, line):
        return Call("run_shell_command", {"command": line})

    def mcp(self, tool, **arguments):
        return Call(f"mcp_finchmem_{tool}", arguments)

    def converse(self, *said):
        """Its log does not tell a headless run from a person's, so one will do. It cannot compress."""
        self.ask(" ".join(text for text in said if text != self.compact))


class OpenCode(Client):
    name, compact, trust = "opencode", "/compact", ()

    def point_at_stub(self):
        off = ("AUTOUPDATE", "MODELS_FETCH", "DEFAULT_PLUGINS", "LSP_DOWNLOAD")
        self.box.env |= {f"OPENCODE_DISABLE_{feature}": "1" for feature in off}
        self.box.env["npm_config_offline"] = "true"  # beside any plugin it installs its own typings, and would wait
        options = {"baseURL": f"{self.stub.url}/v1", "apiKey": MADE_UP_KEY}
        provider = {"npm": "@ai-sdk/openai-compatible", "options": options, "models": {"model": {}}}
        self.write(".config/opencode/opencode.json", {"model": "stub/model", "provider": {"stub": provider}})

    def headless(self, prompt):
        return "run", *prompt.split()

    def shell(self, line):
        return Call("bash", {"command": line, "description": "Run it"})

    def mcp(self, tool, **arguments):
        return Call(f"finchmem_{tool}", arguments)

    def open_terminal(self):
        self.start_terminal()
        self.see("Ask anything")
