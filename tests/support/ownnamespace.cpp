#include "tests/support/ownnamespace.h"

#include "core/base/text.h"
#include "tests/support/lab.h"

using namespace Qt::StringLiterals;

namespace Podhatch::Lab {

OwnNamespace::OwnNamespace()
    : name("own-"_L1 + QLatin1String(randomToken(4)))
{
    kubectl("create namespace "_L1 + name);
}

OwnNamespace::~OwnNamespace()
{
    Lab::kubectl({u"delete"_s, u"namespace"_s, name, u"--wait=false"_s});
}

void OwnNamespace::create(const QStringList &objects) const
{
    const Sandbox sandbox;
    kubectl("create -f "_L1 + sandbox.write(u"objects.yaml"_s, "---\n" + objects.join("\n---\n"_L1).toUtf8()));
}

QString OwnNamespace::kubectl(const QString &arguments) const
{
    const Outcome outcome = Lab::kubectl(QStringList{u"-n"_s, name} + arguments.split(u' '));
    if (outcome.status != 0)
        qFatal("kubectl %s: %s", qPrintable(arguments), qPrintable(outcome.err.left(1000)));
    return QString::fromUtf8(outcome.out);
}

} // namespace Podhatch::Lab
