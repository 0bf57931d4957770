# SPDX-License-Identifier: GPL-2.0-only
# The emulated machines. `machine_NAME` prints QEMU's options for one.
# shellcheck shell=bash disable=SC2034 # The files that run.sh sources share their variables.

MACHINES=(regular irregular single)

# node ID CPUS MEGABYTES, with "-" for none.
node() {
  local options=node,nodeid=$1
  [[ $2 == - ]] || options+=,cpus=$2
  if [[ $3 != - ]]; then
    echo "-object memory-backend-ram,id=memory$1,size=$3M"
    options+=,memdev=memory$1
  fi
  echo "-numa $options"
}

# A node's nearest neighbour is never the next by number, so that a check can tell the two apart.
#
#       0   1   2   3
#   0  10  30  14  20
#   1  30  10  20  14
#   2  14  20  10  30
#   3  20  14  30  10
distances() {
  printf -- '-numa dist,src=%d,dst=%d,val=%d\n' 0 1 30 0 2 14 0 3 20 1 2 20 1 3 14 2 3 30
}

# disk [OPTIONS]: nvme0n1, which holds a gigabyte of zeros.
disk() {
  echo "-blockdev null-co,node-name=disk,read-zeroes=on -device nvme,drive=disk,serial=disk${1:+,$1}"
}

# Four nodes with memory, and a disk. CPU n is on node n.
machine_regular() {
  echo "-smp 4,sockets=4 -m 3072M"
  for id in 0 1 2 3; do
    node "$id" "$id" 768
  done
  distances
  disk
}

# Node 0 has no memory, and node 3 no CPUs. The disk nvme0n1 is on node 1, and the network
# device eth0, which is connected to nothing, on node 2.
machine_irregular() {
  echo "-smp 6,sockets=3,cores=2 -m 2304M"
  node 0 0-1 -
  node 1 2-3 768
  node 2 4-5 768
  node 3 - 768
  distances
  echo "-device pxb,id=bus1,bus=pci.0,bus_nr=16,numa_node=1 -device pxb,id=bus2,bus=pci.0,bus_nr=32,numa_node=2"
  disk bus=bus1,addr=1
  echo "-device virtio-net-pci,bus=bus2,addr=1,romfile="
}

# One node with two CPUs, like most machines.
machine_single() {
  echo "-smp 2 -m 1024M"
}
