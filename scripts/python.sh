# shellcheck shell=bash
# Finds a Python with the tools that build and check the Python package. Sourced after tools.sh.

# The linters' versions are held, since each release has new rules.
python_tools=(jpype1=1.7 scikit-learn=1.9 tqdm pandas hatchling pip pytest ruff=0.16 mypy=1.20)

# Sets $python to $TILECHOL_PYTHON, or else to an environment in the cache, which it makes once.
find_python() {
  local name
  python=${TILECHOL_PYTHON:-}
  [[ -z $python ]] || return 0
  name=python-$(cksum <<<"${python_tools[*]}" | tr ' ' -)
  install_tool "$name" "${python_tools[@]}" ||
    fail 1 "the Python tools could not be installed. That takes micromamba, mamba or conda. Or set \
TILECHOL_PYTHON to a Python that has ${python_tools[*]}."
  python=${cache:?}/$name/bin/python
}
