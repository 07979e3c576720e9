"""Classroom 50 runs this in the student's checkout, and then reads result.json."""

import os
import subprocess
import sys
from pathlib import Path


def main() -> int:
    bundle = Path(os.environ.get("CLASSROOM50_BUNDLE_DIR") or Path(__file__).parent)
    exercise = (bundle / "exercise").read_text().strip()
    subprocess.run(["sh", str(bundle / "setup.sh")], check=True)
    # The bundle's own tool and tests grade it, and not the checkout's. The runner is thrown away.
    course = bundle / "course"
    command = [str(course / "target/tool/course"), "--course", str(course), "grade-one", exercise]
    command += ["--from", ".", "--format", "classroom50", "--out", "result.json", "--no-sandbox"]
    command += [f"--student={os.environ['OWNER']}"]
    return subprocess.run(command, check=False).returncode


if __name__ == "__main__":
    sys.exit(main())
