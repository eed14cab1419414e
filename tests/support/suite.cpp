#include "tests/support/suite.h"

#include <QMap>

namespace Podhatch {

namespace {

QMap<QByteArray, QObject *(*)()> &suites()
{
    static QMap<QByteArray, QObject *(*)()> all;
    return all;
}

} // namespace

bool Pauses::next()
{
    if (m_left <= 0)
        return false;
    m_pause = std::clamp(2 * m_pause, 10, 50);
    m_left -= m_pause;
    QTest::qWait(m_pause);
    return true;
}

void registerSuite(const char *className, QObject *(*create)())
{
    suites().insert(QByteArray(className).split(':').last().toLower(), create);
}

int runSuite(int argc, char **argv)
{
    const auto create = suites().value(argc > 1 ? QByteArray(argv[1]).toLower() : QByteArray());
    if (!create) {
        qCritical("usage: %s %s [Qt Test options]", argv[0], suites().keys().join('|').constData());
        return 2;
    }
    // No test may see or change the developer's own proxies or keychain.
    for (const QByteArray name : {"HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY", "ALL_PROXY", "PODHATCH_PROXY_PASSWORD"}) {
        qunsetenv(name.constData());
        qunsetenv(name.toLower().constData());
    }
    qputenv("PODHATCH_KEYCHAIN", "off");
    const std::unique_ptr<QObject> suite(create());
    return QTest::qExec(suite.get(), argc - 1, argv + 1);
}

} // namespace Podhatch
