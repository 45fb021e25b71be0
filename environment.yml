# The linters that Debian 12 does not package. `./dev lint` installs them into build/conda.
channels:
  - conda-forge
dependencies:
  - lua-language-server=3.17
  - stylua=2.5
