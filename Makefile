# Each target sets up what it needs, in .venv and build/. It takes Python 3.10 or later and GCC or
# Clang. Node.js, where there is one, lets the tests load exported files as an engine would, and
# its npm fetches the viewer's three.js. The viewer's tests need Chromium.

PYTHON ?= python3
BIN := $(CURDIR)/.venv/bin
export PATH := $(BIN):$(PATH)
# Some makes look a plain command up on the old PATH unless they must go through a shell.
SHELL := /usr/bin/env sh
# Many containers set this, and then each of the tests' Pythons would compile NumPy afresh.
unexport PYTHONDONTWRITEBYTECODE
# A built-in rule would try to make the folder csrc/world/places from places.c.
.SUFFIXES:

# Many checks build the same sources with the same flags. They share objects through ccache, for
# which each build's folder must lie directly in build/.
export CRATON_DOWNLOADS := $(CURDIR)/build/downloads
ifneq ($(shell command -v ccache),)
export CMAKE_C_COMPILER_LAUNCHER := ccache
export CCACHE_BASEDIR := $(CURDIR)
export CCACHE_NOHASHDIR := 1
endif

C_FILES = $(shell find include csrc tests/c tests/fuzz examples/c wasm/glue benchmarks -name '*.[ch]') \
	$(wildcard tests/abi/*.[ch])
PACKAGED = CMakeLists.txt pyproject.toml README.md $(shell find include csrc cmake) \
	$(wildcard python/craton/viewer/js/*)
OTHER_SYSTEMS = %_windows.c %_wasi.c wasm/% examples/% benchmarks/%
NODE_MODULES := $(if $(shell command -v npm),tests/node/node_modules)
ESLINT = tests/node/node_modules/.bin/eslint --config tests/node/eslint.config.js \
	python tests wasm examples/web
TIDY_FLAGS = -std=c11 -D_GNU_SOURCE -Iinclude -Icsrc
PYTEST = pytest -q -n auto --maxprocesses 8 --dist loadfile
STRICT = $(if $(CI),ON,OFF)
CLANG ?= $(if $(shell command -v clang-19),clang-19,clang)
CONFIGURE = cmake -G Ninja -S . --log-level=WARNING -DCRATON_BUILD_TESTS=ON -DCRATON_WARNINGS_AS_ERRORS=ON

.PHONY: demo setup build sanitized wasm lint format fuzz bench notebooks clean test test-c test-python test-browser \
	test-sanitized test-faults test-threads test-clang test-install test-platforms test-matrix \
	test-ports test-product test-wasm test-web test-godot

demo: build
	craton world --seed craton -o out

# All that the checks need from PyPI and npm.
setup: $(patsubst %,.venv/%.stamp,build test lint bench platforms) $(NODE_MODULES)

test: test-c test-python

test-python: build .venv/test.stamp $(NODE_MODULES)
	$(PYTEST) -m 'not browser and not godot'

test-browser: build .venv/test.stamp $(NODE_MODULES)
	$(PYTEST) -m browser

# Without a Godot of yours, it unpacks Debian's. Each world's walk gets a process of its own.
CRATON_GODOT ?= $(or $(shell command -v godot),build/godot-engine/godot)
test-godot: build .venv/test.stamp $(filter build/%,$(CRATON_GODOT))
	CRATON_GODOT=$(CRATON_GODOT) $(PYTEST) --dist load -m godot tests/godot

build/godot-engine/godot:
	tests/godot/get-godot $(@D)

sanitized: build/sanitized/build.ninja
	cmake --build build/sanitized -- --quiet

test-c: sanitized
	ctest --test-dir build/sanitized --output-on-failure -j 2

# The Python tests again, on the library built with ASan and UBSan. Baking, plots and the viewer are
# Python over calls that other tests make.
test-sanitized: sanitized build .venv/test.stamp $(NODE_MODULES)
	CRATON_LIBRARY=$(CURDIR)/build/sanitized/libcraton.so ASAN_OPTIONS=detect_leaks=0 \
	LD_PRELOAD="$$($(CC) -print-file-name=libasan.so) $$($(CC) -print-file-name=libstdc++.so)" \
	$(PYTEST) -m 'not unsanitized and not browser and not godot' \
		$(addprefix --ignore=tests/,bake plots viewer)

# `make test` fails a sample of the allocations, and this every one.
test-faults: sanitized
	cd build/sanitized/tests/c && ./test_faults --exhaustive

test-threads: .venv/build.stamp
	$(CONFIGURE) -B build/threads -DCMAKE_BUILD_TYPE=Debug -DCMAKE_C_FLAGS_DEBUG='-O0 -g1' \
		-DCRATON_SANITIZE=thread
	cmake --build build/threads --target test_threads test_faults -- --quiet
	cd build/threads/tests/c && ./test_threads && ./test_faults --threads \
		objects files field/large heightmap terrain scene/ tiles/c stages/is

# A second compiler must build without a warning and give the same bits.
test-clang: build .venv/test.stamp
	$(CONFIGURE) -B build/clang -DCMAKE_C_COMPILER=$(CLANG)
	cmake --build build/clang -- --quiet
	ctest --test-dir build/clang --output-on-failure -j 2
	CRATON_LIBRARY=$(CURDIR)/build/clang/libcraton.so pytest -q -k 'golden or no_fused'

test-install: build .venv/test.stamp $(NODE_MODULES)
	PYTHON=$$(.venv/bin/python -c "import sys; print(sys._base_executable)") STRICT=$(STRICT) \
		tests/install.sh $(HEIGHTMAP)

# The matrix, ports, wasm and web targets below, side by side. The product's tests share one install.
PRODUCT_TESTS = tests/platforms/test_installed.py tests/platforms/test_languages.py
test-platforms: build .venv/test.stamp wasm .venv/platforms.stamp tests/node/node_modules
	$(PYTEST) $(filter-out $(PRODUCT_TESTS),$(wildcard tests/platforms/test_*.py))

test-matrix: build .venv/test.stamp
	pytest -q tests/platforms/test_matrix.py

test-ports: build .venv/test.stamp .venv/platforms.stamp
	pytest -q tests/platforms/test_windows.py tests/platforms/test_macos.py

test-product: build .venv/test.stamp
	pytest -q $(PRODUCT_TESTS)

test-wasm: wasm build .venv/test.stamp tests/node/node_modules
	pytest -q tests/platforms/test_wasm_*.py

test-web: wasm build .venv/test.stamp tests/node/node_modules
	pytest -q tests/platforms/test_web_examples.py

wasm: .venv/build.stamp
	cmake -G Ninja -S . -B build/wasm --log-level=WARNING --toolchain cmake/toolchains/wasm32-wasi.cmake \
		-DCRATON_WARNINGS_AS_ERRORS=$(STRICT)
	cmake --build build/wasm -- --quiet

build: .venv/installed

.venv/installed: .venv/build.stamp $(PACKAGED)
	pip install -q --no-build-isolation -e . -Cbuild-dir=build/python \
		-Ccmake.define.CRATON_WARNINGS_AS_ERRORS=$(STRICT)
	touch $@

lint: build .venv/test.stamp .venv/bench.stamp .venv/lint.stamp build/sanitized/build.ninja \
		tests/node/node_modules
	ruff check .
	ruff format --check .
	mypy
	$(ESLINT) --max-warnings 0
	clang-format --dry-run --Werror $(C_FILES)
	printf '%s\n' $(filter-out $(OTHER_SYSTEMS),$(filter %.c,$(C_FILES))) | \
		xargs -P 2 -n 4 clang-tidy --quiet -p build/sanitized
	clang-tidy --quiet examples/c/*.c wasm/glue/*.c benchmarks/*.c -- \
		-std=c11 -Iinclude -Icsrc -Wno-unknown-attributes
	clang-tidy --quiet $(filter %_wasi.c,$(C_FILES)) -- $(TIDY_FLAGS) --target=wasm32-wasip1 \
		-isystem /usr/include/wasm32-wasi
	clang-tidy --quiet $(filter %_windows.c,$(C_FILES)) -- $(TIDY_FLAGS) --target=x86_64-w64-mingw32 \
		--sysroot=/usr/x86_64-w64-mingw32

format: .venv/lint.stamp
	ruff check --quiet --fix-only .
	ruff format --quiet .
	clang-format -i $(C_FILES)

fuzz: .venv/build.stamp
	$(CONFIGURE) -B build/fuzz -DCMAKE_C_COMPILER=$(CLANG) -DCMAKE_BUILD_TYPE=Debug \
		-DCMAKE_C_FLAGS_DEBUG='-O1 -g1 -fsanitize-coverage-ignorelist=$(CURDIR)/tests/fuzz/unguided.txt' \
		-DCRATON_SANITIZE=fuzzer-no-link,address,undefined,float-cast-overflow
	cmake --build build/fuzz --target fuzz
	python tests/fuzz/run.py build/fuzz

bench: build .venv/bench.stamp $(NODE_MODULES)
	python -m benchmarks $(ONLY)

# Runs the notebooks, and keeps only the last picture of each.
notebooks: build .venv/test.stamp $(NODE_MODULES)
	python notebooks/refresh.py

clean:
	rm -rf .venv build out tests/node/node_modules

build/sanitized/build.ninja: $(C_FILES) | .venv/build.stamp
	$(CONFIGURE) -B build/sanitized -DCMAKE_EXPORT_COMPILE_COMMANDS=ON -DCMAKE_BUILD_TYPE=Debug \
		-DCMAKE_C_FLAGS_DEBUG='-O1 -g1' -DCRATON_SANITIZE=address,undefined,float-cast-overflow

.venv/pyvenv.cfg:
	$(PYTHON) -m venv .venv
	$(BIN)/pip install -q 'pip>=25.1'

.venv/%.stamp: pyproject.toml | .venv/pyvenv.cfg
	$(BIN)/pip install -q --no-compile --group $*
	touch $@

tests/node/node_modules: tests/node/package-lock.json
	cd tests/node && npm ci --silent
	touch $@
