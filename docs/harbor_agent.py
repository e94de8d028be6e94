"""An agent command for `skillalign run` that wraps a Harbor job. It is untested, and has not been run against Harbor.

Give each task the `path` of a Harbor task that has no skills built into its image, and put `skillalign` on the PATH.
A mounted skill is read only if the agent opens it, so `context_tokens` is the text on offer, and `input_tokens` is
what was paid for.
"""

import json, os, subprocess, sys, tempfile

request = json.load(sys.stdin)
os.makedirs("harbor-jobs", exist_ok=True)
work = tempfile.mkdtemp(dir=os.path.abspath("harbor-jobs"))

def call(*command):
    subprocess.run(command, check=True, stdout=sys.stderr)

mount = []
if request["context"]:
    call("skillalign", "render", "--cards", request["cards"], "--interface", request["shown"],
         "--skills", ",".join(request["skills"]), "--out-dir", f"{work}/skills")
    mount = ["--skill", f"{work}/skills"]
call("harbor", "run", "-p", request["data"]["path"], "-a", "claude-code", "-m", request["backend"],
     "--jobs-dir", work, "--job-name", "job", *mount)

# The importer turns the trial into an episode, with its trajectory and error.
call("skillalign", "import", f"{work}/job", "--db", f"{work}/trial.db")
call("skillalign", "export", "episodes", "-o", f"{work}/episode.jsonl", "--db", f"{work}/trial.db")
print(open(f"{work}/episode.jsonl").read())
