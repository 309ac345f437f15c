"""What the import rules of pyproject.toml cannot say."""

from graphlib import TopologicalSorter

import grimp


def test_no_files_import_each_other_even_inside_functions_or_for_types():
    graph = grimp.build_graph("secha", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    order = list(TopologicalSorter(imports).static_order())  # raises, naming a cycle
    assert order.index("secha.core.languages") < order.index("secha.core.messages")
