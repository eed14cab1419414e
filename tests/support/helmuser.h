#pragma once

#include "tests/support/ownnamespace.h"
#include "tests/support/sandbox.h"

#include <QJsonObject>

namespace Podhatch::Lab {

// The real helm, with a small chart and a namespace of its own.
//
// A release NAME has a ConfigMap NAME-page, a Secret NAME-login, a Deployment NAME without pods, and a hook NAME-setup.
// The value auth.password is in the Secret, in a variable of the Deployment and in the notes. With `broken=true` the
// server refuses the Secret, and quotes the value `motto`. With `extra=true` there is also a ConfigMap NAME-extra.
class HelmUser
{
public:
    HelmUser();

    // The arguments are split at spaces, and CHART stands for the chart.
    Outcome run(const QString &arguments, const QString &driver = QStringLiteral("secret")) const;
    QByteArray must(const QString &arguments, const QString &driver = QStringLiteral("secret")) const;
    // A Secret with the labels of a deployed first revision, around any field "release".
    void forge(const QString &release, const QByteArray &field) const;

    const OwnNamespace space;

private:
    Sandbox m_sandbox;
};

QByteArray packedRelease(const QByteArray &json); // As Helm stores it.
QByteArray compressionBomb();                     // Small enough for a Secret.
QByteArray deeplyNestedRelease();

} // namespace Podhatch::Lab
