#include "core/forward/savedforward.h"
#include "tests/support/sandbox.h"

#include <QJsonArray>

using namespace Qt::StringLiterals;

namespace Podhatch {

class SavedForwardTest : public QObject
{
    Q_OBJECT

private slots:
    void twoCopiesKeepEachOthersEntries()
    {
        const Sandbox sandbox;
        Settings one(sandbox.path());
        Settings other(sandbox.path());
        sample(u"a"_s).store(one);
        sample(u"b"_s).store(other);
        sample(u"c"_s).store(one);
        SavedForward::remove(one, u"c"_s);
        QVERIFY(one.flush() && other.flush());

        const Settings later(sandbox.path());
        const QMap<QString, Result<SavedForward>> all = SavedForward::all(later);
        QCOMPARE(all.keys(), (QStringList{u"a"_s, u"b"_s}));
        QVERIFY_OK(all.first());
        QVERIFY(all.first()->leadsTheSameWayAs(sample(u"a"_s)) && all.first()->startsWithWindow);
        QCOMPARE(all.first()->group, u"shop"_s);
        QCOMPARE(later.value(u"version"), 1);
    }

    void anEntryThatCannotBeReadIsKept_data()
    {
        QTest::addColumn<QString>("field");
        QTest::addColumn<QJsonValue>("value");
        QTest::newRow("a local port out of range") << "localPort" << QJsonValue(70000);
        QTest::newRow("a local port in words") << "localPort" << QJsonValue(u"high"_s);
        QTest::newRow("a port out of range") << "port" << QJsonValue(u"70000"_s);
        QTest::newRow("a path for a name") << "object" << QJsonValue(u"../secrets"_s);
        QTest::newRow("no context") << "context" << QJsonValue();
        QTest::newRow("no kind") << "resource" << QJsonValue(5);
    }

    void anEntryThatCannotBeReadIsKept()
    {
        QFETCH(QString, field);
        QFETCH(QJsonValue, value);
        const Sandbox sandbox;
        Settings settings(sandbox.path());
        sample(u"a"_s).store(settings);
        QJsonObject entry = settings.value(SavedForward::settingsKey)[u"a"].toObject();
        entry.insert(field, value);
        settings.setEntry(SavedForward::settingsKey.toString(), u"a"_s, entry);
        sample(u"b"_s).store(settings);
        const QMap<QString, Result<SavedForward>> all = SavedForward::all(settings);
        QVERIFY(!all.first() && all.last());
        QCOMPARE(settings.value(SavedForward::settingsKey)[u"a"], entry);
    }

    void whatALaterReleaseWroteIsKept()
    {
        const Sandbox sandbox;
        Settings settings(sandbox.path());
        const QJsonArray strange{1, 2};
        settings.set(SavedForward::settingsKey.toString(), strange);
        QVERIFY(!SavedForward::all(settings).first());
        sample(u"a"_s).store(settings);
        QCOMPARE(settings.value(SavedForward::settingsKey)[u"unreadable"], strange);
        settings.setEntry(SavedForward::settingsKey.toString(), u"a"_s, QJsonObject{{u"colour"_s, u"red"_s}});
        sample(u"a"_s).store(settings);
        QCOMPARE(settings.value(SavedForward::settingsKey)[u"a"][u"colour"], u"red"_s);
    }

private:
    static SavedForward sample(const QString &id)
    {
        return {id,
                u"Web"_s,
                u"shop"_s,
                {u"/config"_s, u"prod"_s, u"https://prod.test"_s},
                ResourceKind::replicaSets(),
                u"shop"_s,
                u"web"_s,
                u"http"_s,
                8080,
                true};
    }
};

const Suite<SavedForwardTest> savedForwardSuite;

} // namespace Podhatch

#include "savedforwardtest.moc"
