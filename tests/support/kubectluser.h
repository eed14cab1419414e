#pragma once

#include "tests/support/lab.h"
#include "tests/support/ownnamespace.h"

namespace Podhatch::Lab {

// Types the same lines for kubectl and for podhatch-cli, in a namespace of its own. A line is split at spaces outside
// double quotes. In lines and manifests, NAMESPACE stands for the namespace's name.
class KubectlUser
{
public:
    Outcome apply(const QString &manifest) const;
    Outcome kubectl(const QString &line) const { return Lab::kubectl(arguments(line)); }
    Outcome cli(const QString &line) const { return sandbox.cli(arguments(line)); }
    std::unique_ptr<QProcess> start(const QString &line) const; // podhatch-cli

    OwnNamespace space;
    Sandbox sandbox;

private:
    QStringList arguments(const QString &line) const;
};

} // namespace Podhatch::Lab
