# From this folder: conda env create -f environment.yml
name: least-squares-lab
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  # The course, as in pyproject.toml
  - anywidget>=0.9
  - beautifulsoup4>=4.12
  - ipykernel>=7.4
  - ipywidgets>=8.1
  - jupyter_client>=8.10
  - jupyter_server>=2.21
  - jupyterlab>=4.4
  - matplotlib-base>=3.10
  - numpy>=2.2
  - pandas>=3.0
  - python-calamine>=0.6
  - scipy>=1.15
  # The site
  - furo
  - myst-nb>=1.3
  - sphinx>=8.2
  # The tests
  - hatchling>=1.27
  - hypothesis
  - mypy
  - nbval>=0.11
  - openpyxl
  - pytest
  - python-build
  - ruff
  - statsmodels
  - pip
  - pip:
      - django-static-mathjax>=3.2,<4
      - jupyterlab-slideshow>=0.3.4
      - playwright
      - --editable=.
