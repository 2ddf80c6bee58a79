# `make` is for OpenBench, and `make site` for the static page. Everyone else needs only Cargo.

# OpenBench builds with `make -j EXE=NAME [EVALFILE=PATH]`. A branch for SPSA sets FEATURES to `tune`.
EXE ?= plyad
FEATURES ?=
SUFFIX := $(if $(filter Windows_NT,$(OS)),.exe)

.PHONY: all
all:
	PLYAD_EVALFILE="$(abspath $(EVALFILE))" cargo build --release --features "$(FEATURES)" --target-dir target
	cp target/release/plyad$(SUFFIX) "$(EXE)$(SUFFIX)"

# EXAMPLE=NAME puts that example's game in the page, and ENGINE=FILE.wasm any program's that is built already.
SITE ?= target/site
PROFILE ?= release
WASM := wasm32-unknown-unknown
BUILT := $(or $(CARGO_TARGET_DIR),target)/$(WASM)/$(PROFILE:dev=debug)/$(if $(EXAMPLE),examples/$(EXAMPLE),plyad).wasm

.PHONY: site
site:
ifndef ENGINE
	RUSTFLAGS="-C target-feature=+simd128 -C strip=symbols -C link-arg=-zstack-size=8388608" \
		cargo build --profile $(PROFILE) --target $(WASM) $(if $(EXAMPLE),--example $(EXAMPLE),--bin plyad)
endif
	mkdir -p "$(SITE)"
	cp -R src/app/web/page/. "$(SITE)"
	cp src/app/web/site/* "$(SITE)"
	cp "$(or $(ENGINE),$(BUILT))" "$(SITE)/plyad.wasm"
	rm "$(SITE)/messages.d.ts"
	files="plyad.wasm plyad.js worker.js $$(cd src/app/web/page && find * -type f ! -name '*.ts' | sort)"; { \
		echo "const VERSION = '$$(cd "$(SITE)" && cat $$files | cksum)';"; \
		echo "const FILES = [$$(printf "'%s', " $$files)];"; \
		cat src/app/web/site/offline.js; \
	} > "$(SITE)/offline.js"
