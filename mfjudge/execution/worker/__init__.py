"""The code that runs in the same process as the solution.

`mfjudge.*` is hidden while the solution runs. These modules, and all that they import,
must therefore import other modules of the judge eagerly.
"""
