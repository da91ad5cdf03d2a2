"""Running the browser's modules that touch no page, in Node.js."""

import json
import subprocess
from pathlib import Path

from tests.support.cluster import require


def run_script(name, data):
    """Give JSON to a script in this folder, and return the JSON that it prints."""
    require("node")
    command = ["node", Path(__file__).with_name(name)]
    return json.loads(subprocess.check_output(command, input=json.dumps(data), text=True))
