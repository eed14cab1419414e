#pragma once

#include <QTest>

namespace Podhatch {

// Several test classes share one executable. Its first argument names the class to run.
void registerSuite(const char *className, QObject *(*create)());
int runSuite(int argc, char **argv);

template<typename T>
struct Suite
{
    Suite()
    {
        registerSuite(T::staticMetaObject.className(), []() -> QObject * { return new T; });
    }
};

#define QVERIFY_OK(result) QVERIFY2(bool(result), bool(result) ? "" : qPrintable((result).error().text()))
#define QVERIFY_WHOLE(copy)                                                                                            \
    do {                                                                                                               \
        const CopyResult &copied = (copy);                                                                             \
        QVERIFY2(copied.isWhole(), qPrintable(copied.error ? copied.error->text() : copied.failures().join(u' ')));    \
    } while (false)
#define QVERIFY_CONTAINS(text, part)                                                                                   \
    do {                                                                                                               \
        const QString whole = QString() + (text);                                                                      \
        QVERIFY2(whole.contains(part), qPrintable(whole));                                                             \
    } while (false)

} // namespace Podhatch
