# Installing and packaging.

.PHONY: install uninstall

PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include

install: all
	install -d '$(DESTDIR)$(BINDIR)' '$(DESTDIR)$(LIBDIR)' '$(DESTDIR)$(INCLUDEDIR)'
	install -m 755 $(BUILD)/collide '$(DESTDIR)$(BINDIR)'
	install -m 644 $(BUILD)/libcollide.a '$(DESTDIR)$(LIBDIR)'
	install -m 644 lib/collide.h '$(DESTDIR)$(INCLUDEDIR)'

uninstall:
	rm -f '$(DESTDIR)$(BINDIR)/collide' '$(DESTDIR)$(LIBDIR)/libcollide.a' \
		'$(DESTDIR)$(INCLUDEDIR)/collide.h'
