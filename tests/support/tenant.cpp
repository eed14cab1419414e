#include "tests/support/tenant.h"

#include "tests/support/lab.h"

#include <QTest>

using namespace Qt::StringLiterals;

namespace Podhatch::Lab {

void grantTenant(const QString &namespaceName)
{
    const auto works = [&](const QString &line) {
        return kubectl(QStringList{u"-n"_s, namespaceName} + line.split(u' ')).status == 0;
    };
    if (!works(u"create rolebinding tenant --clusterrole admin --user tenant"_s)
        || !QTest::qWaitFor([&] { return works(u"--context tenant auth can-i list pods"_s); }, patience))
        qFatal("The tenant did not get its role in %s", qPrintable(namespaceName));
}

} // namespace Podhatch::Lab
