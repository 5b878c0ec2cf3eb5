.PHONY: serve site test

serve: site
	scripts/serve.sh

site:
	scripts/site.sh

test:
	scripts/test.sh
