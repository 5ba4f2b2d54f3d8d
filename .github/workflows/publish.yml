# On a tag such as v1.2: attaches longbar.html to the tag's release, and puts the site on GitHub Pages.
# Pages must be set to deploy from GitHub Actions, and its environment must allow these tags.
name: Publish the page

on:
  push:
    tags: ['v*']

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - uses: actions/checkout@v4
      - name: Build the site and the single file
        run: |
          apt-get update -qq && apt-get install -y -qq --no-install-recommends ca-certificates
          ./run serve --out site
          ./run serve --out site/longbar.html
          test "$(stat -c %s site/longbar.html)" -le 12000000
      - uses: actions/upload-pages-artifact@v3
        with:
          path: site
      - uses: actions/upload-artifact@v4
        with:
          name: single-file
          path: site/longbar.html

  release:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: single-file
      - name: Attach it to the release
        run: |
          gh release view "$GITHUB_REF_NAME" >/dev/null || gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes
          gh release upload "$GITHUB_REF_NAME" longbar.html --clobber

  pages:
    needs: build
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
