# Publishes the course on GitHub Pages. In the repository's Settings ▸ Pages, set the source to
# GitHub Actions; then run this from the Actions tab whenever students should see what is new.
name: Pages
on: workflow_dispatch
permissions:
  contents: read
concurrency: pages
jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - run: pip install ".[live]"
      - run: tracemine release --html build/site --lessons lessons --live
      - uses: actions/upload-pages-artifact@v3
        with:
          path: build/site
  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
