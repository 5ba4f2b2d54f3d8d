# On a tag such as v1.2: attaches longbar.html, longbar.exe and the wheels to the tag's release, and puts the site on
# GitHub Pages. Pages must be set to deploy from GitHub Actions, and its environment must allow these tags.
name: Publish

on:
  push:
    tags: ['v*']

permissions:
  contents: read

jobs:
  page-and-program:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - uses: actions/checkout@v4
      - name: Build the site and the single file
        run: |
          apt-get update -qq && apt-get install -y -qq --no-install-recommends ca-certificates
          ./run serve --out site
          ./run serve --out site/longbar.html
          test "$(stat -c %s site/longbar.html)" -le 14000000
      - name: Build longbar.exe
        shell: bash
        run: |
          source scripts/packages.sh
          mapfile -t packages < <(packages_of libretro && packages_of_preset windows)
          install_packages "${packages[@]}"
          cmake --preset windows -DLONGBAR_PAGE_FROM="$PWD/build"
          cmake --build --preset windows
          mkdir dist && cp site/longbar.html build-windows/longbar.exe LICENSE NOTICE dist
      - uses: actions/upload-pages-artifact@v3
        with:
          path: site
      - uses: actions/upload-artifact@v4
        with:
          name: dist-program
          path: dist

  windows-wheels:
    runs-on: ubuntu-latest
    container: debian:12
    strategy:
      fail-fast: false
      matrix:
        python: ['3.10', '3.11', '3.12'] # the last also serves all later versions
    steps:
      - uses: actions/checkout@v4
      - run: apt-get update -qq && apt-get install -y -qq --no-install-recommends ca-certificates
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - run: scripts/wheel windows ${{ matrix.python }}
      - uses: actions/upload-artifact@v4
        with:
          name: dist-windows-${{ matrix.python }}
          path: dist

  on-real-windows:
    needs: [page-and-program, windows-wheels]
    runs-on: windows-latest
    defaults:
      run:
        shell: bash
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: '3.13'
      - uses: actions/download-artifact@v4
        with:
          pattern: dist-{program,windows-3.12}
          path: dist
          merge-multiple: true
      - name: Check the bench signature
        run: |
          signature=$(dist/longbar.exe bench --json | jq -j .signature)
          grep -F "\"$signature\"" tests/support/known_signature.hpp
      - name: Test the wheel
        run: |
          pip install dist/longbar-*-abi3-win_amd64.whl pytest
          LONGBAR=dist/longbar.exe pytest

  wheels:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, ubuntu-24.04-arm, macos-15]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: pypa/cibuildwheel@v3.2.1
      - uses: actions/upload-artifact@v4
        with:
          name: dist-${{ matrix.os }}
          path: wheelhouse

  # What did not build or pass is left out, and does not hold back the rest.
  release:
    needs: [page-and-program, on-real-windows, wheels]
    if: ${{ !cancelled() && needs.page-and-program.result == 'success' }}
    runs-on: ubuntu-latest
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: dist-*
          path: dist
          merge-multiple: true
      - if: needs.on-real-windows.result != 'success'
        run: rm -f dist/longbar.exe dist/*win_amd64.whl
      - name: Attach them to the release
        run: |
          gh release view "$GITHUB_REF_NAME" >/dev/null || gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes
          gh release upload "$GITHUB_REF_NAME" dist/* --clobber

  pages:
    needs: page-and-program
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4
