# SPDX-License-Identifier: GPL-2.0-only
# Run this suite with run.sh, which supplies the libraries and the VM options that every test assumes.
groups=TEST.groups
# fastdebug: the test needs a flag that the release VM lacks.
keys=fastdebug
