# What Debian 12 does not package: the physics library and two linters. `./dev` installs them into build/conda.
channels:
  - conda-forge
dependencies:
  - jolt-physics=5.5
  - lua-language-server=3.17
  - stylua=2.5
