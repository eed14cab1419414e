#include "core/resources/columnunion.h"
#include "core/resources/rowfigures.h"
#include "tests/support/fakeserver.h"
#include "tests/support/lab.h"

#include <QAbstractItemModelTester>

using namespace Qt::StringLiterals;

namespace Podhatch {

// One model over servers that the lab cannot be: with other columns, or without an answer.
class SeveralClustersTest : public QObject
{
    Q_OBJECT

private slots:
    void columnsAreMatchedByName()
    {
        QList<TableColumn> all{{u"Name"_s}, {u"Value"_s}, {u"Value"_s}, {.name = u"App"_s, .addedId = u"label:app"_s}};
        const QList<int> places =
            placeColumns({{u"App"_s}, {u"VALUE"_s}, {u"Name"_s}, {u"Value"_s}, {u"Value"_s}}, all);
        QCOMPARE(places, (QList<int>{4, 1, 0, 2, 5}));
        QCOMPARE(all.size(), 6);
        QCOMPARE(placeCells(u"a b c"_s.split(u' '), places).join(u'|'), u"c|b|||a|"_s);
        QCOMPARE(placeCells(u"a b c"_s.split(u' '), {1}).join(u'|'), u"|a"_s);
    }

    void eachServerKeepsItsRowsAndASilentOneDelaysNone()
    {
        FakeServer silent([](const HttpHead &, QTcpSocket &) {});
        FakeServer older(serving("{'name':'Name'},{'name':'Status'}", "'web','Running'"));
        FakeServer newer(serving("{'name':'Name'},{'name':'Zone'},{'name':'Status'}", "'web','north','Pending'"));
        Sandbox sandbox;
        const auto workspace = workspaceOf(sandbox, {&silent, &older, &newer});
        ResourceModel model;
        const QAbstractItemModelTester tester(&model);
        model.watch(partsIn(*workspace, 3));
        QTRY_COMPARE_WITH_TIMEOUT(model.state(1).phase, WatchState::Phase::Live, patience);
        QTRY_COMPARE_WITH_TIMEOUT(model.state(2).phase, WatchState::Phase::Live, patience);
        QCOMPARE(model.state(0).phase, WatchState::Phase::Loading);

        // Both rows have one UID.
        QCOMPARE(cellsOf(model, ResourceModel::clusterColumnId), u"c1|c2"_s);
        QCOMPARE(cellsOf(model, u"Status"), u"Running|Pending"_s);
        QCOMPARE(cellsOf(model, u"Zone"), u"|north"_s);
        QCOMPARE(model.rowNamed({}, u"web"_s, 2), 1);
        QCOMPARE(model.rowNamed({}, u"web"_s, 0), -1);
        model.sort(model.columnNamed(ResourceModel::clusterColumnId), Qt::DescendingOrder);
        QCOMPARE(cellsOf(model, u"Status"), u"Pending|Running"_s);

        for (const auto &[filter, shown] : {std::pair("cluster:C1", "c1"),
                                            {"!cluster:c1", "c2"},
                                            {"c2", "c2"},
                                            {"cluster:web", ""},
                                            {"status:pend", "c2"},
                                            {"", "c2|c1"}}) {
            model.setFilter(QLatin1String(filter));
            QCOMPARE(cellsOf(model, ResourceModel::clusterColumnId), QLatin1String(shown));
        }

        // An empty list from one server takes only its own row away.
        model.beginList(2);
        model.endList(2);
        QCOMPARE(cellsOf(model, ResourceModel::clusterColumnId), u"c1"_s);
        QCOMPARE(model.countOf(2), 0);
    }

    void onlyTheRowsOfALostServerAreStale()
    {
        FakeServer kept(serving("{'name':'Name'}", "'web'"));
        std::optional<FakeServer> lost(std::in_place, serving("{'name':'Name'}", "'web'"));
        Sandbox sandbox;
        const auto workspace = workspaceOf(sandbox, {&kept, &*lost});
        ResourceModel model;
        model.watch(partsIn(*workspace, 2));
        QTRY_COMPARE_WITH_TIMEOUT(model.rowCount(), 2, patience);
        lost.reset();
        QTRY_VERIFY_WITH_TIMEOUT(model.state(1).error.has_value(), patience);
        QCOMPARE(model.rowCount(), 2);
        QVERIFY(!model.isStale(0) && model.isStale(1));
        QVERIFY(!model.state(0).error);
    }

    void figuresSortAsNumbersAndTakeTheSelectionAlong()
    {
        FakeServer first(serving("{'name':'Name'}", "'web'"));
        FakeServer second(serving("{'name':'Name'}", "'web'"));
        FakeServer third(serving("{'name':'Name'}", "'web'"));
        Sandbox sandbox;
        const auto workspace = workspaceOf(sandbox, {&first, &second, &third});
        ByPart figures;
        figures.values = {9, std::nullopt, 10};
        ResourceModel model;
        model.setFigures(&figures);
        model.watch(partsIn(*workspace, 3));
        QTRY_COMPARE_WITH_TIMEOUT(model.rowCount(), 3, patience);
        model.sort(model.columnNamed(u"load"), Qt::DescendingOrder);
        QCOMPARE(cellsOf(model, u"load"), u"10|9|"_s);
        const QPersistentModelIndex selected = model.index(0, 0);
        figures.values = {9, 100, 0};
        model.noteNewFigures();
        QCOMPARE(cellsOf(model, u"load"), u"100|9|0"_s);
        QCOMPARE(selected.row(), 2);
        // A figure would match by chance, and stop matching with the next one.
        model.setFilter(u"100"_s);
        QCOMPARE(model.rowCount(), 0);
    }

private:
    struct ByPart final : RowFigures
    {
        QList<Heading> headings(const ResourceKind &) const override { return {{u"load"_s, u"Load"_s}}; }
        QString note(int) const override { return {}; }
        std::optional<double> value(int, int part, const TableRow &) const override { return values.at(part); }
        QVariant data(int, int part, const TableRow &, int) const override
        {
            return values.at(part) ? QString::number(*values.at(part)) : QString();
        }

        QList<std::optional<double>> values;
    };

    static FakeServer::Handler serving(const QByteArray &columns, const QByteArray &cells)
    {
        QByteArray table = "{'kind':'Table','metadata':{'resourceVersion':'1'},'columnDefinitions':[" + columns
                         + "],'rows':[{'cells':[" + cells + "],'object':{'metadata':{'name':'web','uid':'one'}}}]}";
        return [table = table.replace('\'', '"')](const HttpHead &request, QTcpSocket &client) {
            if (!request.firstLine.contains("watch=true"))
                FakeServer::reply(client, "200 OK", table);
        };
    }

    // The contexts are c0, c1 and so on.
    static std::unique_ptr<Workspace> workspaceOf(Sandbox &sandbox, const QList<const FakeServer *> &servers)
    {
        QString contexts;
        QString clusters;
        for (int index = 0; index < servers.size(); ++index) {
            contexts += u"- {name: c%1, context: {cluster: c%1}}\n"_s.arg(index);
            clusters += u"- {name: c%1, cluster: {server: '%2'}}\n"_s.arg(index).arg(servers[index]->url());
        }
        sandbox.set(u"KUBECONFIG"_s,
                    sandbox.write(u"kubeconfig"_s, u"contexts:\n%1clusters:\n%2"_s.arg(contexts, clusters).toUtf8()));
        return sandbox.workspace();
    }

    static QList<ResourceModel::Part> partsIn(Workspace &workspace, int count)
    {
        QList<ResourceModel::Part> parts;
        for (int index = 0; index < count; ++index) {
            const QString name = u"c%1"_s.arg(index);
            parts.append({clusterOf(workspace, name), {ResourceQuery::pods(u"default"_s)}, name});
        }
        return parts;
    }

    static QString cellsOf(const ResourceModel &model, QStringView column)
    {
        QStringList cells;
        for (int row = 0; row < model.rowCount(); ++row)
            cells.append(model.index(row, model.columnNamed(column)).data().toString());
        return cells.join(u'|');
    }
};

const Suite<SeveralClustersTest> severalClustersSuite;

} // namespace Podhatch

#include "severalclusterstest.moc"
