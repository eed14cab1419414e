#include "core/helm/ownedobjects.h"
#include "core/helm/releasewatch.h"
#include "core/helm/revisioncontent.h"
#include "tests/support/helmuser.h"
#include "tests/support/lab.h"
#include "tests/support/tenant.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace Podhatch {

// Releases that the real helm made, with helm as the referee.
class HelmTest : public QObject
{
    Q_OBJECT
    using Aspect = RevisionContent::Aspect;

private slots:
    void initTestCase()
    {
        m_helm.emplace();
        m_helm->must(u"install web CHART --set auth.password=first-password,spare.a=null,sizes={3}"_s);
        m_helm->must(u"upgrade web CHART --set auth.password=second-password,greeting=ahoy,extra=true"_s);
        m_helm->must(u"rollback web 1"_s);
        QVERIFY(m_helm->run(u"install refused CHART --set broken=true,motto=carpe-diem"_s).status != 0);
        m_helm->must(u"install retired CHART"_s);
        m_helm->must(u"uninstall retired --keep-history"_s);
        m_helm->must(u"install mapped CHART"_s, u"configmap"_s);
        Lab::grantTenant(m_helm->space.name);
        m_workspace = m_sandbox.workspace();
        Lab::assignProxy(*m_workspace, u"hidden"_s, u"http://demo:demo@127.0.0.1:3128"_s);
        m_cluster = clusterOf(*m_workspace, u"hidden"_s);
    }

    void cleanupTestCase()
    {
        m_cluster.reset();
        m_workspace.reset();
        m_helm.reset();
    }

    void theCommandAgreesWithHelmList()
    {
        QJsonArray expected = QJsonDocument::fromJson(m_helm->must(u"list -o json"_s, u"configmap"_s)).array();
        for (const QJsonValue release : QJsonDocument::fromJson(m_helm->must(u"list -o json"_s)).array())
            expected.append(release);
        QCOMPARE(expected.size(), 4);
        const QString space = m_helm->space.name;
        for (const QString &flags : {u"-A"_s, u"--context tenant -n "_s + space, u"--context proxied -n "_s + space}) {
            const Outcome outcome = m_sandbox.cli((u"releases -o json "_s + flags).split(u' '));
            QVERIFY2(outcome.status == 0, qPrintable(outcome.err));
            QJsonArray listed;
            for (const QJsonValue each : QJsonDocument::fromJson(outcome.out).array()) {
                QJsonObject release = each.toObject();
                QCOMPARE(release.take(u"storage").toString() == "configmap"_L1, each[u"name"] == "mapped"_L1);
                if (each[u"namespace"] == space)
                    listed.append(release);
            }
            QCOMPARE(QJsonDocument(listed).toJson(), QJsonDocument(expected).toJson());
        }
        const auto words = [](const QByteArray &table) { return table.simplified(); };
        const QByteArray table = words(m_sandbox.cli({u"releases"_s, u"-n"_s, space}).out);
        for (const QByteArray &line : m_helm->must(u"list"_s).split('\n'))
            QVERIFY2(table.contains(words(line)), qPrintable(table + '\n' + line));
    }

    void aRoleThatMayNotListSecretsIsToldSo()
    {
        for (const QString &flags : {u"--context viewer"_s, u"--context tenant -A -o json"_s}) {
            const Outcome outcome = m_sandbox.cli((u"releases "_s + flags).split(u' '));
            QCOMPARE(outcome.status, 1);
            QCOMPARE(outcome.out, QByteArray());
            QVERIFY_CONTAINS(outcome.err, "Secrets, which your role may not list"_L1);
        }
    }

    void theHistoryAgreesWithHelm()
    {
        const ReleaseWatch history(m_cluster, named(u"web"_s));
        QTRY_VERIFY_WITH_TIMEOUT(isRead(history), patience);
        const QJsonArray expected = QJsonDocument::fromJson(m_helm->must(u"history web -o json"_s)).array();
        QCOMPARE(history.revisions().size(), expected.size());
        for (const HelmRevision &revision : history.revisions()) {
            const QJsonValue told = expected[revision.number - 1];
            QCOMPARE(revision.status, told[u"status"].toString());
            QCOMPARE((*history.summaryOf(revision))->description, told[u"description"].toString());
        }
    }

    void valuesManifestAndNotesAgreeWithHelm()
    {
        const RevisionContent shown = content(Aspect::Manifest, Secrets::Shown, named(u"web"_s));
        const HelmRecord record = *shown.records.begin();
        QCOMPARE(record.suppliedValues,
                 QJsonDocument::fromJson(m_helm->must(u"get values web --revision 1 -o json"_s)).object());
        QCOMPARE(record.computedValues(),
                 QJsonDocument::fromJson(m_helm->must(u"get values web --revision 1 --all -o json"_s)).object());
        const QByteArray rendered =
            m_helm->must(u"get manifest web --revision 1"_s) + m_helm->must(u"get hooks web --revision 1"_s);
        QCOMPARE(shown.text.simplified(), QString::fromUtf8(rendered).simplified());
        QCOMPARE(content(Aspect::Notes, Secrets::Shown, named(u"web"_s)).text.trimmed(),
                 u"Log in with FIRST-PASSWORD."_s);
    }

    void nothingShowsAPasswordUntilAsked()
    {
        static const QRegularExpression passwords(u"(first|second|default)-password|Zmlyc3Qt|c2Vjb25k"_s,
                                                  QRegularExpression::CaseInsensitiveOption);
        for (const Aspect aspect :
             {Aspect::SuppliedValues, Aspect::ComputedValues, Aspect::Manifest, Aspect::Notes, Aspect::Changes}) {
            const QString hidden = textOf(content(aspect, Secrets::Masked, named(u"web"_s, 2), named(u"web"_s)));
            QVERIFY2(!hidden.contains(passwords), qPrintable(hidden));
            QVERIFY(textOf(content(aspect, Secrets::Shown, named(u"web"_s, 2), named(u"web"_s))).contains(passwords));
        }
        const QString diff = textOf(content(Aspect::Changes, Secrets::Masked, named(u"web"_s, 2), named(u"web"_s)));
        for (const char *part :
             {"ConfigMap web-extra: added", "Secret web-login: changed", "Deployment web: changed", "greeting: ahoy"})
            QVERIFY_CONTAINS(diff, QLatin1String(part));
        QVERIFY(content(Aspect::Changes, Secrets::Shown, named(u"web"_s, 3), named(u"web"_s)).changes.isEmpty());

        const ReleaseWatch refused(m_cluster, named(u"refused"_s));
        QTRY_VERIFY_WITH_TIMEOUT(isRead(refused), patience);
        const HelmSummary summary = **refused.summaryOf(refused.revisions().first());
        QVERIFY_CONTAINS(summary.wholeDescription, "carpe-diem"_L1);
        QVERIFY_CONTAINS(summary.description, "a valid label must be"_L1);
        QVERIFY(!summary.description.contains("carpe"_L1));
    }

    void ownedObjectsFollowTheCluster()
    {
        using Presence = OwnedObjects::Presence;
        HelmRevision mapped = named(u"mapped"_s);
        mapped.storage = HelmRevision::Storage::ConfigMap;
        QList<HelmManifest::Object> objects = content(Aspect::Objects, Secrets::Masked, mapped).objects;
        QCOMPARE(objects.size(), 4);
        objects.append({u"v1"_s, u"Node"_s, {}, u"lab"_s, {}, {}});
        objects.append({u"example.test/v1"_s, u"Widget"_s, {}, u"odd"_s, {}, {}});
        const OwnedObjects owned(clusterOf(*m_workspace, u"tenant"_s), m_helm->space.name, objects);
        const auto entry = [&owned](const char *name) {
            return *std::ranges::find(owned.entries(), QLatin1String(name),
                                      [](const OwnedObjects::Entry &each) { return each.object.name; });
        };
        QTRY_VERIFY_WITH_TIMEOUT(
            std::ranges::count(owned.entries(), Presence::Loading, &OwnedObjects::Entry::presence) == 0, patience);
        QCOMPARE(entry("mapped-page").presence, Presence::Present);
        QVERIFY(!entry("mapped-page").object.hook);
        QTRY_COMPARE_WITH_TIMEOUT(entry("mapped").health, Health::Done, patience);
        QCOMPARE(entry("mapped-setup").presence, Presence::Missing);
        QCOMPARE(entry("mapped-setup").object.hook->events, QStringList{u"pre-install"_s});
        QCOMPARE(entry("lab").presence, Presence::Unchecked);
        QCOMPARE(entry("odd").presence, Presence::Unchecked);
        m_helm->space.kubectl(u"delete configmap mapped-page"_s);
        QTRY_COMPARE_WITH_TIMEOUT(entry("mapped-page").presence, Presence::Missing, patience);
    }

    void aBadRecordSpoilsOnlyItsOwnRow()
    {
        const ReleaseWatch watch(m_cluster, QStringList{m_helm->space.name});
        QTRY_VERIFY_WITH_TIMEOUT(isRead(watch), patience);
        m_helm->forge(u"bomb"_s, Lab::compressionBomb());
        m_helm->forge(u"deep"_s, Lab::deeplyNestedRelease());
        m_helm->forge(u"torn"_s, "H4sIAAAA");
        QTRY_VERIFY_WITH_TIMEOUT(watch.revisions().size() == 7 && isRead(watch), patience);
        QStringList unreadable;
        for (const HelmRevision &revision : watch.revisions()) {
            if (!*watch.summaryOf(revision))
                unreadable.append(revision.release);
        }
        QCOMPARE(unreadable, (QStringList{u"bomb"_s, u"deep"_s, u"torn"_s}));

        const Outcome outcome = m_sandbox.cli({u"releases"_s, u"-n"_s, m_helm->space.name});
        QCOMPARE(outcome.status, 0);
        for (const char *row :
             {"^bomb .*limit of 32 MiB", "^deep .*nested deeper", "^torn .*damaged", "^web .*tiny-1.2.3 +4.5 *$"})
            QVERIFY_CONTAINS(QString::fromUtf8(outcome.out),
                             QRegularExpression(QLatin1String(row), QRegularExpression::MultilineOption));
    }

private:
    HelmRevision named(const QString &release, int number = 1) const
    {
        HelmRevision revision = *HelmRevision::fromName(HelmRevision::Storage::Secret, m_helm->space.name,
                                                        u"sh.helm.release.v1.%1.v%2"_s.arg(release).arg(number));
        revision.recordUid = revision.recordName;
        return revision;
    }

    static bool isRead(const ReleaseWatch &watch)
    {
        return watch.state().phase == WatchState::Phase::Live
            && std::ranges::all_of(watch.revisions(),
                                   [&watch](const HelmRevision &each) { return watch.summaryOf(each).has_value(); });
    }

    RevisionContent content(Aspect aspect, Secrets secrets, const HelmRevision &revision,
                            const std::optional<HelmRevision> &earlier = {}) const
    {
        const Result<RevisionContent> loaded =
            await(RevisionContent::load(m_cluster, {aspect, secrets, revision, earlier}, {}, nullptr));
        if (!loaded)
            qFatal("%s", qPrintable(loaded.error().text()));
        return *loaded;
    }

    static QString textOf(const RevisionContent &content)
    {
        QString text = content.text;
        for (const HelmTexts::Change &change : content.changes) {
            text += change.title + u'\n';
            for (const DiffLine &line : change.lines)
                text += line.text + u'\n';
        }
        return text;
    }

    Sandbox m_sandbox;
    std::optional<Lab::HelmUser> m_helm;
    std::unique_ptr<Workspace> m_workspace;
    ClusterPtr m_cluster;
};

const Suite<HelmTest> helmSuite;

} // namespace Podhatch

#include "helmtest.moc"
