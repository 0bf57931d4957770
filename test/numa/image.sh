# SPDX-License-Identifier: GPL-2.0-only
# Builds what the guest boots: Debian 13's cloud kernel, and an initramfs with busybox, a small JDK and the probes.
# shellcheck shell=bash disable=SC2034 # The files that run.sh sources share their variables.

# Since 6.2, Linux remembers every sched_setaffinity across changes of a cpuset. Older kernels hide what that does.
KERNEL_SERIES=6.12
PACKAGES_DIR=$CACHE_DIR/numa-guest-$KERNEL_SERIES
KERNEL=$PACKAGES_DIR/vmlinuz
INITRAMFS=$OUTPUT_DIR/initramfs.cpio
GUEST_ROOT=$OUTPUT_DIR/root
LUCENE=org.apache.lucene:lucene-core:10.3.1
GUEST_LUCENE_JAR=/lucene/core.jar

# The driver of the guest's network device, in the order of loading.
KERNEL_MODULES=(failover net_failover virtio_net)

# numactl comes from the host's release, since it runs with the host's libraries.
download_guest_packages() {
  local trixie=$ROOT_DIR/make/trixie-apt.sh kernel_package
  "$trixie" apt-get update >&2 &&
    kernel_package=$("$trixie" apt-cache depends linux-image-cloud-amd64 |
      grep -oP "Depends: \Klinux-image-\Q$KERNEL_SERIES.\E\S+") &&
    "$trixie" apt-get download "$kernel_package" >&2 &&
    apt-get -qq -o APT::Sandbox::User="$(id -un)" download busybox-static numactl
}

# The guest's packages are only unpacked: the host must not get another kernel, nor lose its busybox.
fetch_guest_packages() (
  [[ -d $PACKAGES_DIR ]] || lock numa-guest
  [[ -d $PACKAGES_DIR ]] && return
  step "Fetching the guest's kernel, busybox and numactl"
  rm -rf "$PACKAGES_DIR.part"
  mkdir -p "$PACKAGES_DIR.part/"{modules,bin}
  cd "$PACKAGES_DIR.part" || return
  download_guest_packages ||
    die "could not download Debian 13's Linux $KERNEL_SERIES, busybox-static and numactl. Try 'apt-get update'."
  for package in *.deb; do
    dpkg-deb --extract "$package" unpacked
  done
  cp unpacked/boot/vmlinuz-* vmlinuz
  find unpacked -type f -path '*/bin/*' \( -name busybox -o -name numactl \) -exec cp {} bin \;
  for i in "${!KERNEL_MODULES[@]}"; do
    xz --decompress --stdout "$(find unpacked -name "${KERNEL_MODULES[i]}.ko.xz")" >"modules/$i-${KERNEL_MODULES[i]}.ko"
  done
  rm -r unpacked ./*.deb
  mv "$PACKAGES_DIR.part" "$PACKAGES_DIR"
)

add_jdk() {
  "$JDK/bin/jlink" --add-modules java.management,java.logging,jdk.jcmd --no-header-files --no-man-pages \
    --output "$GUEST_ROOT/jdk"
  # jlink takes the VM from the jmod files, which a rebuild of HotSpot alone does not refresh.
  cp "$JDK/lib/server/libjvm.so" "$GUEST_ROOT/jdk/lib/server/"
}

add_lucene() {
  local jars
  jars=$("$ROOT_DIR/make/maven-jars.sh" "$LUCENE")
  install -D -m 644 "$jars"/lucene-core-*.jar "$GUEST_ROOT$GUEST_LUCENE_JAR"
}

add_probes() {
  "$JDK/bin/javac" -nowarn -sourcepath "$TREE_DIR/test/lib" -d "$GUEST_ROOT/whitebox" \
    "$TREE_DIR/test/lib/jdk/test/whitebox/WhiteBox.java"
  "$JDK/bin/javac" -Xlint:all -Werror -cp "$GUEST_ROOT/whitebox:$GUEST_ROOT$GUEST_LUCENE_JAR" -d "$GUEST_ROOT/probes" \
    "$SUITE_DIR"/src/*.java
}

# The index takes some seconds to write, so it is kept until its probe or Lucene's version changes.
add_lucene_index() {
  local index
  index=$OUTPUT_DIR/index-$(cat - "$SUITE_DIR/src/LuceneIndexes.java" <<<"$LUCENE" | sha256sum | cut -c1-12)
  if [[ ! -d $index ]]; then
    rm -rf "$OUTPUT_DIR"/index-*
    "$JDK/bin/java" -XX:+UseSerialGC --enable-native-access=ALL-UNNAMED -Dindex="$index.part" \
      -cp "$GUEST_ROOT/probes:$GUEST_ROOT$GUEST_LUCENE_JAR" LuceneIndexes 2>"$OUTPUT_DIR/index.log" ||
      die "could not write the Lucene index: $(<"$OUTPUT_DIR/index.log")"
    mv "$index.part" "$index"
  fi
  cp -r "$index" "$GUEST_ROOT/lucene/index"
}

# Linking foreign functions is most of a probe's time under emulation, and class data sharing shortens it.
add_class_archive() {
  local java=$GUEST_ROOT/jdk/bin/java classes=$OUTPUT_DIR/probes.classlist
  "$java" -XX:DumpLoadedClassList="$classes" --enable-native-access=ALL-UNNAMED -cp "$GUEST_ROOT/probes" Rehearsal
  "$java" -Xshare:dump -XX:SharedClassListFile="$classes" >/dev/null
}

add_tools() {
  local tools=$GUEST_ROOT/usr/local/bin
  cp -r "$PACKAGES_DIR/"{bin,modules} "$GUEST_ROOT"
  cp "$SUITE_DIR/guest/init" "$GUEST_ROOT"
  cp "$SUITE_DIR/guest/bin/"* "$tools"
  cc -Wall -Wextra -Werror -o "$tools/in-sandbox" "$SUITE_DIR/guest/in-sandbox.c" -lseccomp
}

# numactl brings libnuma with it.
add_shared_libraries() {
  ldd "$GUEST_ROOT"/{bin/numactl,usr/local/bin/in-sandbox,jdk/bin/java,jdk/lib/*.so,jdk/lib/server/libjvm.so} |
    grep -oP '\s\K/\S+(?= \(0x)' | grep -vF "$GUEST_ROOT" | sort -u |
    xargs cp --dereference --parents --target-directory="$GUEST_ROOT"
}

build_image() {
  "$ROOT_DIR/make/install-packages.sh" qemu-system-x86 cpio xz-utils libnuma1 libseccomp-dev
  fetch_guest_packages
  step "Building the guest's image"
  rm -rf "$GUEST_ROOT"
  mkdir -p "$GUEST_ROOT"/{dev,proc,sys,tmp,usr/local/bin}
  add_jdk
  add_lucene
  add_probes
  add_lucene_index
  add_class_archive
  add_tools
  add_shared_libraries
  chmod -R a+rX "$GUEST_ROOT"
  chmod 1777 "$GUEST_ROOT/tmp"
  (cd "$GUEST_ROOT" && find . | cpio --create --format=newc --owner=0:0 --quiet) >"$INITRAMFS"
  rm -rf "$GUEST_ROOT"
}
