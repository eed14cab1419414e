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

// The pauses between the looks at a condition. The time that the looks take does not count.
class Pauses
{
public:
    explicit Pauses(int milliseconds)
        : m_left(milliseconds)
    {
    }

    bool next(); // False once the time is up.

private:
    int m_left;
    int m_pause = 0;
};

// Qt's own look twice more at a condition that has come true. That fails if it holds only for a while, and is slow if
// it runs kubectl.
#undef QTRY_VERIFY_WITH_TIMEOUT
#undef QTRY_VERIFY2_WITH_TIMEOUT
#undef QTRY_COMPARE_WITH_TIMEOUT
#define PODHATCH_TRY(condition, timeout, lastCheck)                                                                    \
    do {                                                                                                               \
        for (Podhatch::Pauses podhatchPauses(timeout); !static_cast<bool>(condition);) {                               \
            if (!podhatchPauses.next()) {                                                                              \
                lastCheck;                                                                                             \
                break;                                                                                                 \
            }                                                                                                          \
        }                                                                                                              \
    } while (false)
#define QTRY_VERIFY_WITH_TIMEOUT(condition, timeout) PODHATCH_TRY(condition, timeout, QVERIFY(condition))
#define QTRY_VERIFY2_WITH_TIMEOUT(condition, message, timeout)                                                         \
    PODHATCH_TRY(condition, timeout, QVERIFY2(condition, message))
#define QTRY_COMPARE_WITH_TIMEOUT(actual, expected, timeout)                                                           \
    PODHATCH_TRY((actual) == (expected), timeout, QCOMPARE(actual, expected))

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
