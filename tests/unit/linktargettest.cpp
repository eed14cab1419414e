#include "core/mount/linktarget.h"
#include "tests/support/suite.h"

#include <QRandomGenerator>

namespace Podhatch {

// What a link in a mount shows to a program on this computer.
class LinkTargetTest : public QObject
{
    Q_OBJECT

private slots:
    void showsATarget_data()
    {
        QTest::addColumn<QByteArray>("target");
        QTest::addColumn<int>("depth");
        QTest::addColumn<QByteArray>("shown"); // Empty if the link has to be followed first.
        const auto row = [](const QByteArray &target, int depth, const QByteArray &shown) {
            QTest::addRow("%s at %d", target.left(30).constData(), depth) << target << depth << shown;
        };
        row("./a//b/", 0, "./a//b/");
        row("../../a", 2, "../../a");
        row("../../a", 1, "");
        row("a/../b", 3, "");
        row("/srv/app/a", 0, "a");
        row("/srv/app/a", 2, "../../a");
        row("/srv/app", 0, ".");
        row("/srv/app", 1, "../");
        row("/srv/application", 0, "");
        row("/srv/app/../../etc", 0, "");
        row(QByteArray("a\0b", 3), 0, "");
        row(QByteArray(5000, 'a'), 0, "");
    }
    void showsATarget()
    {
        QFETCH(QByteArray, target);
        QFETCH(int, depth);
        QFETCH(QByteArray, shown);
        QCOMPARE(LinkTarget::fromText(target, {"/srv/app", depth}).value_or(QByteArray()), shown);
    }

    void saysWhenOneLeadsOutside()
    {
        QCOMPARE(LinkTarget::fromRealPath("/etc/passwd", {"/srv/app", 2}),
                 QByteArray("(outside the mount)/etc/passwd"));
        QCOMPARE(LinkTarget::fromRealPath("/etc/passwd", {"/", 2}), QByteArray("../../etc/passwd"));
    }

    // The container also answers where a link really leads, so that is no more trusted than the link.
    void noTextClimbsOut()
    {
        const QByteArrayList parts{"", ".", "..", "..", "srv", "app", "a"};
        QRandomGenerator chance(17);
        for (int round = 0; round < 5000; ++round) {
            QByteArrayList chosen(chance.bounded(1, 7));
            for (QByteArray &part : chosen)
                part = parts[chance.bounded(int(parts.size()))];
            const QByteArray text = chosen.join('/');
            const LinkTarget::Site site{round % 2 == 0 ? "/" : "/srv/app", chance.bounded(3)};
            for (const QByteArray &shown :
                 {LinkTarget::fromText(text, site).value_or("."), LinkTarget::fromRealPath(text, site)}) {
                QByteArrayList steps = shown.split('/');
                steps.removeIf([](const QByteArray &step) { return step.isEmpty() || step == "."; });
                const qsizetype climbs = steps.count(QByteArray(".."));
                QVERIFY2(!shown.isEmpty() && !shown.startsWith('/') && climbs <= site.depth
                             && steps.lastIndexOf(QByteArray("..")) == climbs - 1,
                         text.constData());
            }
        }
    }
};

const Suite<LinkTargetTest> linkTargetSuite;

} // namespace Podhatch

#include "linktargettest.moc"
