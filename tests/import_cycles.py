"""`make lint` runs this. It fails if any modules import each other in a circle, even for types."""

import sys
from graphlib import CycleError, TopologicalSorter

import grimp

graph = grimp.build_graph("merlion", cache_dir=None)
imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
try:
    TopologicalSorter(imports).prepare()
except CycleError as error:
    sys.exit(f"Circular import: {' <- '.join(error.args[1])}")
