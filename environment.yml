# The conda route. tests/test_packaging.py holds this list to the one in pyproject.toml.
name: knnlab
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget>=0.9.18,<1
  - charset-normalizer>=3.4,<4
  - ipykernel>=6.29.5,<8
  - ipython>=8.30,<10
  - ipywidgets>=8.1.5,<9
  - joblib>=1.4,<2
  - jupyterlab>=4.3,<5
  - matplotlib-base>=3.10,<4
  - nbformat>=5.10.4,<6
  - numpy>=2.1,<3
  - openpyxl>=3.1.5,<4
  - pandas>=2.2.3,<4
  - pillow>=11,<14
  - scikit-learn>=1.6,<2
  - scipy>=1.15,<2
  - threadpoolctl>=3.5,<4
  - tqdm>=4.67,<5
  - nbval>=0.11,<0.12
  - pytest>=8.3,<10
  - pytest-xdist>=3.6,<4
  - pyyaml>=6.0.2,<7
  - pip
  - pip:
      - playwright>=1.49,<2
      - --editable .
