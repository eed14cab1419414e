#include "core/cluster/changerequest.h"
#include "core/cluster/discovery.h"
#include "core/exec/debugcontainer.h"
#include "core/exec/execstream.h"
#include "core/files/localfilesystem.h"
#include "core/kinds/objectreport.h"
#include "core/operations/changes.h"
#include "core/operations/proposal.h"
#include "core/resources/podsof.h"
#include "tests/support/lab.h"
#include "tests/support/permits.h"
#include "tests/support/suite.h"

#include <QJsonDocument>
#include <QSignalSpy>

using namespace Qt::StringLiterals;

namespace Podhatch {

class ResourceTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase()
    {
        m_workspace = m_sandbox.workspace();
        m_cluster = clusterOf(*m_workspace);
        m_shop.emplace();
    }

    void cleanupTestCase()
    {
        m_shop.reset();
        m_cluster.reset();
    }

    void everyKindListsAsInKubectl()
    {
        const Result<ResourceKinds> kinds = await(discoverKinds(m_cluster, nullptr));
        QVERIFY_OK(kinds);
        QStringList ids;
        for (const ResourceKind &kind : *kinds) {
            if (!kind.isPreferred || !kind.allows(u"list"))
                continue;
            ids.append(kind.id());
            const Result<Table> table = await(listTable(m_cluster, {kind}, nullptr));
            QVERIFY_OK(table);
            QVERIFY(!table->columns.isEmpty());
        }
        QStringList known = m_shop->kubectl(u"api-resources --verbs list -o name"_s).split(u'\n', Qt::SkipEmptyParts);
        ids.sort();
        known.sort();
        QCOMPARE(ids, known);
        for (const QString &arguments : {u"get deploy -o name"_s, u"get no -o name"_s, u"get svc/storefront -o name"_s,
                                         u"get po -l app=worker -o name"_s})
            QCOMPARE(QString::fromUtf8(m_sandbox.cli(arguments.split(u' ') << u"-n"_s << m_shop->name).out),
                     m_shop->kubectl(arguments));
        QCOMPARE(QJsonDocument::fromJson(m_sandbox.cli({u"get"_s, u"cm"_s, u"-ojson"_s, u"-n"_s, m_shop->name}).out),
                 QJsonDocument::fromJson(m_shop->kubectl(u"get cm -o json"_s).toUtf8()));
    }

    void aFileBringsItsOwnNamespaceAndKind()
    {
        const QString name = m_shop->name;
        const Proposal file{
            u"{apiVersion: %1.test/v1, kind: Parcel, metadata: {name: first, namespace: %1-new}, spec: {weight: "
            u"12}}\n---\n"
            u"{apiVersion: v1, kind: Namespace, metadata: {name: %1-new}}\n---\n"
            u"{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: parcels.%1.test}, "
            u"spec: {"
            u"group: %1.test, scope: Namespaced, names: {plural: parcels, kind: Parcel}, versions: [{name: v1, served: "
            u"true, storage: true, "
            u"additionalPrinterColumns: [{name: Weight, type: integer, jsonPath: .spec.weight}], "
            u"schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}]}}"_s.arg(name)};
        const QList<Proposal::Outcome> dry = submit(file, Proposal::Run::Dry);
        QCOMPARE(errorsOf(dry), QString());
        QVERIFY(dry.last().isUnchecked && dry.first().isNew);
        QCOMPARE(m_shop->kubectl(u"get namespace %1-new"_s.arg(name)), QString());
        QCOMPARE(errorsOf(submit(file)), QString());
        QCOMPARE(m_sandbox.cli({u"get"_s, u"parcel.%1.test"_s.arg(name), u"-A"_s}).out.simplified(),
                 u"NAMESPACE NAME WEIGHT %1-new first 12"_s.arg(name).toUtf8());
        QVERIFY(submit(file, Proposal::Run::Dry).last().diff.isEmpty());
        m_shop->kubectl(u"delete crd parcels.%1.test"_s.arg(name));
    }

    void aFileDoesNotTakeOthersFieldsUnlessForced()
    {
        Proposal file{u"{apiVersion: v1, kind: ConfigMap, metadata: {name: worker}, data: {BATCH_SIZE: 21}}"_s,
                      m_shop->name};
        QCOMPARE(submit(file).first().error->kind, Error::Kind::Changed);
        file.isForced = true;
        QCOMPARE(errorsOf(submit(file)), QString());
        QCOMPARE(m_shop->kubectl(u"get cm worker -o jsonpath={.data}"_s),
                 u"{\"BATCH_SIZE\":\"21\",\"QUEUE_URL\":\"queue.shop:5672\"}"_s);
    }

    void anEditKeepsOthersChangesAndStopsAtAConflict()
    {
        m_shop->kubectl(u"create configmap edited --from-literal a=1 --from-literal b=1"_s);
        Proposal edit = editOf(u"cm/edited"_s, u"a: \"1\""_s, u"a: 2"_s);
        QVERIFY(!edit.text.contains("managedFields"_L1));
        m_shop->kubectl(u"patch cm edited -p {\"data\":{\"b\":\"theirs\"}}"_s);
        QVERIFY(
            submit(edit, Proposal::Run::Dry).first().diff.contains(DiffLine{DiffLine::Kind::Added, u"  a: \"2\""_s}));
        QCOMPARE(m_shop->kubectl(u"get cm edited -o jsonpath={.data.a}"_s), u"1"_s);
        QCOMPARE(errorsOf(submit(edit)), QString());
        QCOMPARE(m_shop->kubectl(u"get cm edited -o jsonpath={.data.*}"_s).size(), 8); // "2" and "theirs"

        edit = editOf(u"cm/edited"_s, u"b: theirs"_s, u"b: mine"_s);
        m_shop->kubectl(u"patch cm edited -p {\"data\":{\"b\":\"later\"}}"_s);
        QVERIFY_CONTAINS(errorsOf(submit(edit)), "since you loaded it: data.b"_L1);
        edit.isForced = true;
        QCOMPARE(submit(edit).first().result[u"data"][u"b"], u"mine"_s);
    }

    void aRejectionNamesTheFieldAndNoSecret()
    {
        for (const QString &mistake : {u"typo: Opaque"_s, u"type: [1]"_s}) {
            const QString said =
                errorsOf(submit(editOf(u"secret/database"_s, u"type: Opaque"_s, mistake), Proposal::Run::Dry));
            QVERIFY_CONTAINS(said, mistake.left(4));
            QVERIFY2(!said.contains(QLatin1String("only-for-the-demo"_ba.toBase64())), qPrintable(said));
        }
        QVERIFY_CONTAINS(
            errorsOf(submit(editOf(u"deploy/worker"_s, u"  replicas: 1\n  rev"_s, u"  replicas: -1\n  rev"_s))),
            "spec.replicas: Invalid value"_L1);
    }

    void leadsFromOwnersToPodsAndExplainsACrash()
    {
        for (const QString &owner : {u"deploy/storefront"_s, u"svc/storefront"_s})
            QCOMPARE(podsBehind(m_shop->object(m_cluster, owner)).size(), 2);
        ObjectRef node = m_shop->object(m_cluster, u"node/lab"_s);
        node.namespaceName.clear();
        QVERIFY(podsBehind(node).contains("gnu"_L1));

        const auto report = [this](const QString &owner) {
            return ObjectReport::of(*await(fetchObject(
                ObjectRef::pod(m_cluster, m_shop->name, podsBehind(m_shop->object(m_cluster, owner)).first()),
                nullptr)));
        };
        QTRY_VERIFY_WITH_TIMEOUT(
            report(u"deploy/worker"_s).troubles.join(u' ').contains("exit status 2; its log should say why"_L1),
            patience);
        QStringList titles;
        for (const ObjectReport::Section &section : report(u"sts/database"_s).sections)
            titles.append(section.title);
        QCOMPARE(titles.join(u'|'), u"|Init container migrate|Sidecar metrics|Container database|Conditions|Labels"_s);
    }

    void scalesRestartsAndDeletes()
    {
        const ObjectRef storefront = m_shop->object(m_cluster, u"deploy/storefront"_s);
        QVERIFY(allDone(await(scaleEach(permitFor(scalingOf({storefront})), 1, nullptr))));
        QTRY_COMPARE_WITH_TIMEOUT(podsBehind(storefront).size(), 1, patience);
        const QString old = podsBehind(storefront).first();
        QVERIFY(allDone(await(restartEach(permitFor(restartOf({storefront})), nullptr))));
        QTRY_VERIFY_WITH_TIMEOUT(!podsBehind(storefront).contains(old), patience);
        ObjectRef namesake = storefront;
        namesake.uid = u"another"_s;
        QCOMPARE(allDone(await(deleteEach(permitFor(deletionOf({namesake})), nullptr))).error().kind,
                 Error::Kind::Changed);
        QVERIFY(allDone(await(deleteEach(permitFor(deletionOf({storefront})), nullptr))));
        QCOMPARE(m_shop->kubectl(u"get deploy storefront"_s), QString());
    }

    void aRestrictedUserSeesWhatIsAllowedAndTheMissingVerb()
    {
        const ClusterPtr viewer = clusterOf(*m_workspace, u"viewer"_s);
        ResourceModel model;
        model.watch(viewer, {ResourceQuery::pods(u"default"_s), ResourceQuery::pods(m_shop->name)});
        QTRY_VERIFY_WITH_TIMEOUT(Lab::hasRow(model, u"gnu"_s) && model.state().error, patience);
        QVERIFY_CONTAINS(model.state().error->text(), m_shop->name);
        QVERIFY(!model.isStale(0));
        const ObjectRef pod = ObjectRef::pod(viewer, u"default"_s, u"gnu"_s);
        QVERIFY_CONTAINS(await(sendChange(permitFor(viewer), {"DELETE", pod.target(), {}, {}}, nullptr)).error().advice,
                         "lacks the verb \"delete\" on pods"_L1);
        QVERIFY(!*await(mayDo(u"patch"_s, pod, {}, nullptr)));
    }

    // The server ends an anonymous caller's HTTP/2 connection after each request.
    void requestsGoOnAfterAGoAway()
    {
        Sandbox sandbox;
        Lab::useKubeConfig(sandbox, u"API"_s, {});
        const auto workspace = sandbox.workspace();
        const ClusterPtr anonymous = clusterOf(*workspace);
        for (int count = 0; count < 3; ++count)
            QCOMPARE(Lab::listPods(anonymous).error().kind, Error::Kind::Forbidden);
    }

    void readOnlyBlocksEveryChangeAndNoReading()
    {
        const Sandbox sandbox;
        const auto workspace = sandbox.workspace();
        const ClusterPtr cluster = clusterOf(*workspace);
        const QByteArray folder = Lab::freshFolderIn(u"gnu"_s).toUtf8();
        ExecStream open(cluster, {{u"default"_s, u"gnu"_s, {}}, {"sh"}, true});
        QVERIFY(QSignalSpy(&open, &ExecStream::started).wait(patience));
        // Permits from before the mark meet the second line, where traffic leaves.
        const ObjectRef worker = m_shop->object(cluster, u"deploy/worker"_s);
        const Permit toDelete = permitFor(deletionOf({worker}));
        const Permit toScale = permitFor(scalingOf({worker}));
        const Permit general = permitFor(cluster);
        ContextMarks{{}, true}.store(workspace->settings(), cluster->id());
        QVERIFY(workspace->settings().flush());

        open.write("touch " + folder + "/typed\n");
        QVERIFY(QSignalSpy(&open, &ExecStream::failed).wait(patience));
        const FileSystemPtr local = std::make_shared<LocalFileSystem>();
        const FileSystemPtr pod = Lab::filesOf(cluster, u"gnu"_s);
        const QList<Error> refusals{
            allDone(await(deleteEach(toDelete, nullptr))).error(),
            allDone(await(scaleEach(toScale, 0, nullptr))).error(),
            await(Proposal{editOf(u"cm/worker"_s, u"5672"_s, u"1"_s).text, m_shop->name}.apply(general, nullptr))
                .error(),
            await(addDebugContainer(general, {u"default"_s, u"distroless"_s, {}}, u"none"_s, nullptr)).error(),
            Lab::exec(cluster, u"gnu"_s, {"true"}).error(),
            Lab::copy({local, {sandbox.write(u"up"_s, "x").toUtf8()}, pod, folder}).error.value()};
        for (const Error &refusal : refusals)
            QVERIFY2(refusal.kind == Error::Kind::ReadOnly, qPrintable(refusal.text()));
        QVERIFY_CONTAINS(sandbox.cli({u"exec"_s, u"gnu"_s, u"--"_s, u"true"_s}).err, "marked read-only"_L1);
        QCOMPARE(Lab::inPod(u"gnu"_s, QString::fromUtf8("ls -A " + folder)), QByteArray());

        QVERIFY_WHOLE(Lab::copy({pod, {"/lib/terminfo", "/bin/bash"}, local, sandbox.path().toUtf8()}));
        for (const QString &arguments : {u"ls gnu:/etc"_s, u"logs web --tail 1"_s, u"doctor gnu"_s, u"get deploy -A"_s})
            QCOMPARE(sandbox.cli(arguments.split(u' ')).status, 0);
    }

private:
    QList<Proposal::Outcome> submit(const Proposal &proposal, Proposal::Run run = Proposal::Run::Real) const
    {
        const Result<QList<Proposal::Outcome>> outcomes =
            await(run == Proposal::Run::Dry ? proposal.dryRun(m_cluster, nullptr)
                                            : proposal.apply(permitFor(m_cluster), nullptr));
        return outcomes ? *outcomes : QList{Proposal::Outcome{{}, outcomes.error()}};
    }

    static QString errorsOf(const QList<Proposal::Outcome> &outcomes)
    {
        QString said;
        for (const Proposal::Outcome &outcome : outcomes)
            said += outcome.error ? outcome.error->text() : QString();
        return said;
    }

    Proposal editOf(const QString &name, const QString &before, const QString &after) const
    {
        const ObjectRef object = m_shop->object(m_cluster, name);
        const QJsonObject original = *await(fetchObject(object, nullptr));
        return {manifestText(original, Secrets::Masked).replace(before, after), {}, object, original};
    }

    QStringList podsBehind(const ObjectRef &owner) const
    {
        const Result<Table> pods = await(listTable(m_cluster, *await(fetchPodsOf(owner, nullptr)), nullptr));
        QStringList names;
        for (const TableRow &row : pods->rows)
            names.append(row.name);
        return names;
    }

    Sandbox m_sandbox;
    std::unique_ptr<Workspace> m_workspace;
    ClusterPtr m_cluster;
    std::optional<Lab::Shop> m_shop;
};

const Suite<ResourceTest> resourceSuite;

} // namespace Podhatch

#include "resourcetest.moc"
