name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  test:
    uses: ./.github/workflows/test.yml

  wheel:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: make wheel
      - name: Take the Foundry module out of the wheel
        run: unzip -j dist/*.whl 'rollwire/static/foundry/rollwire.zip' -d dist
      - uses: actions/upload-artifact@v4
        with:
          name: wheel
          path: dist

  windows:
    needs: wheel
    runs-on: windows-latest
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - uses: actions/download-artifact@v4
        with:
          name: wheel
          path: dist
      - name: Put Python, Rollwire and the launcher in one folder
        run: |
          version=$(python -c 'import platform; print(platform.python_version(), end="")')
          curl --fail --location --output python.zip \
            "https://www.python.org/ftp/python/$version/python-$version-embed-amd64.zip"
          python -m zipfile --extract python.zip Rollwire/python
          python -m pip install --target Rollwire/python --constraint constraints.txt dist/*.whl
          cp .github/windows/Rollwire.cmd LICENSE Rollwire
      - name: Add cloudflared, with its licence
        env:
          VERSION: 2026.8.2
        run: |
          mkdir Rollwire/cloudflared
          curl --fail --location --output Rollwire/cloudflared/cloudflared.exe \
            "https://github.com/cloudflare/cloudflared/releases/download/$VERSION/cloudflared-windows-amd64.exe"
          curl --fail --location --output Rollwire/cloudflared/LICENSE \
            "https://raw.githubusercontent.com/cloudflare/cloudflared/$VERSION/LICENSE"
          Rollwire/cloudflared/cloudflared.exe --version
      - name: Check that it serves the page
        run: |
          Rollwire/python/python.exe -m rollwire.cli serve --port 8765 --data scratch >/dev/null &
          curl --fail --retry 30 --retry-connrefused --retry-delay 1 http://127.0.0.1:8765/healthz
          curl --fail --output page.html http://127.0.0.1:8765/
          kill $!
      - run: python -m zipfile --create Rollwire-windows.zip Rollwire
      - uses: actions/upload-artifact@v4
        with:
          name: windows
          path: Rollwire-windows.zip

  publish:
    needs: [test, wheel, windows]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
