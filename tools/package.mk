# Installing and packaging.

.PHONY: install uninstall dist deb

PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
DATADIR ?= $(PREFIX)/share
MANDIR ?= $(DATADIR)/man
ZSHDIR ?= $(DATADIR)/zsh/site-functions
VERSION := $(shell sed -n 's/^.define COLLIDE_VERSION "\(.*\)"/\1/p' lib/collide.h)

COMPLETIONS = $(addprefix $(BUILD)/completions/,collide.bash collide.zsh collide.fish)
all: $(COMPLETIONS)

$(BUILD)/completions/generate: $(call objects,$(wildcard cli/completions/*.c)) \
		$(COMMAND_OBJECTS) $(LIB_OBJECTS)
	@mkdir -p $(@D)
	$(LINK)

$(COMPLETIONS): $(BUILD)/completions/collide.%: $(BUILD)/completions/generate
	$(call say,GEN,$@)$< $* >$@

# Applies an action, which takes a mode, a file and its place, to all that is installed.
define each_installed
$(call $(1),755,$(BUILD)/collide,$(BINDIR)/collide)
$(call $(1),644,$(BUILD)/libcollide.a,$(LIBDIR)/libcollide.a)
$(call $(1),644,lib/collide.h,$(INCLUDEDIR)/collide.h)
$(call $(1),644,docs/rules.schema.json,$(DATADIR)/collide/rules.schema.json)
$(call $(1),644,$(BUILD)/completions/collide.bash,$(DATADIR)/bash-completion/completions/collide)
$(call $(1),644,$(BUILD)/completions/collide.zsh,$(ZSHDIR)/_collide)
$(call $(1),644,$(BUILD)/completions/collide.fish,$(DATADIR)/fish/vendor_completions.d/collide.fish)
$(foreach path,$(wildcard examples/filters/*.jq),
$(call $(1),644,$(path),$(DATADIR)/collide/filters/$(notdir $(path))))
$(foreach page,$(wildcard man/*.[1-9]),
$(call $(1),644,$(page),$(MANDIR)/man$(subst .,,$(suffix $(page)))/$(notdir $(page))))
endef
put = install -d "$$(dirname '$(DESTDIR)$(3)')" && install -m $(1) $(2) '$(DESTDIR)$(3)'
remove = rm -f '$(DESTDIR)$(3)'

# The pkg-config file depends on the folders, which are known only now.
PC_FILE = $(DESTDIR)$(LIBDIR)/pkgconfig/collide.pc

install: all
	$(call each_installed,put)
	install -d '$(DESTDIR)$(LIBDIR)/pkgconfig'
	printf '%s\n' 'includedir=$(INCLUDEDIR)' 'libdir=$(LIBDIR)' '' 'Name: collide' \
		'Description: Exact collision tests for 2D shapes' 'Version: $(VERSION)' \
		'Cflags: -I"$${includedir}"' 'Libs: -L"$${libdir}" -lcollide -lm -pthread' >'$(PC_FILE)'
	chmod 644 '$(PC_FILE)'

uninstall:
	$(call each_installed,remove)
	rm -f '$(PC_FILE)'
	rmdir '$(DESTDIR)$(DATADIR)/collide/filters' '$(DESTDIR)$(DATADIR)/collide' 2>/dev/null || true

# Both go into $(OUTDIR). The tarball holds the last commit.
OUTDIR ?= $(BUILD)

dist:
	@git diff --quiet HEAD || echo 'Changes that are not committed are left out.' >&2
	@mkdir -p '$(OUTDIR)'
	git archive --prefix=collide-$(VERSION)/ -o '$(OUTDIR)/collide-$(VERSION).tar.gz' HEAD

# MAINTAINER='Name <address>' overrides git's identity.
deb: | needs-deb
	MAKE='$(MAKE) BUILD=$(BUILD)' tools/make-deb $(VERSION) '$(OUTDIR)'
