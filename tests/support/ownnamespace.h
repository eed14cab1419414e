#pragma once

#include <QString>

namespace Podhatch::Lab {

// An empty namespace for one test, deleted when this goes.
class OwnNamespace
{
public:
    OwnNamespace();
    ~OwnNamespace();
    Q_DISABLE_COPY_MOVE(OwnNamespace)

    // These end the test if kubectl fails.
    void create(const QStringList &objects) const;   // Each is YAML in flow style.
    QString kubectl(const QString &arguments) const; // Its output. The arguments are split at spaces.

    const QString name;
};

} // namespace Podhatch::Lab
