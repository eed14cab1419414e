#include "tests/fuzz/targets.h"

#include "core/base/gzip.h"
#include "core/base/text.h"
#include "core/config/kubeconfig.h"
#include "core/containerfiles/listingparser.h"
#include "core/containerfiles/tarbatch.h"
#include "core/exec/channelwire.h"
#include "core/files/filepath.h"
#include "core/helm/helmtexts.h"
#include "core/hops/httphead.h"
#include "core/hops/proxylogin.h"
#include "core/kinds/objectreport.h"
#include "core/lending/lentrequest.h"
#include "core/logs/logfilter.h"
#include "core/logs/logmarker.h"
#include "core/logs/logmeaning.h"
#include "core/logs/logsplitter.h"
#include "core/logs/logtext.h"
#include "core/operations/manifest.h"
#include "core/problems/assessment.h"
#include "core/resources/resourcemodel.h"
#include "core/route/bypasslist.h"
#include "core/route/tunnelcommand.h"
#include "core/terminal/screen.h"
#include "core/transport/spdychannels.h"
#include "core/usage/prometheus.h"
#include "core/usage/usageparsers.h"
#include "tests/fuzz/agenttargets.h"
#include "tests/fuzz/filetargets.h"

#include <QBuffer>
#include <QCoreApplication>
#include <QTemporaryFile>

using namespace Qt::StringLiterals;

namespace Podhatch {

namespace {

bool isPrintable(const QString &text)
{
    return printable(text) == text;
}

bool kubeConfigHolds(const QByteArray &input)
{
    static QTemporaryFile file;
    if (!(file.isOpen() || file.open()) || !file.resize(0) || !file.seek(0) || file.write(input) < 0 || !file.flush())
        return false;
    const KubeConfig config = KubeConfig::load({{file.fileName()}, true, {}});
    return std::ranges::all_of(config.contexts, [](const Context &context) {
        return context.problem || (context.cluster.server.isValid() && !context.fingerprint().isEmpty());
    });
}

bool proxyUrlHolds(const QByteArray &input)
{
    const QString text = QString::fromUtf8(input);
    BypassList(text).match({u"api.corp.test"_s, 443});
    BypassList(text).match({u"2001:db8::1"_s, 6443});
    const Result<ProxyServer> proxy = ProxyServer::fromUrl(text);
    if (!proxy)
        return isPrintable(proxy.error().message);
    const Result<ProxyServer> again = ProxyServer::fromUrl(proxy->url());
    return again && again->address == proxy->address && again->scheme == proxy->scheme;
}

bool connectReplyHolds(const QByteArray &input)
{
    QBuffer buffer;
    buffer.setData(input);
    buffer.open(QIODevice::ReadOnly);
    const std::optional<HttpHead> head = HttpHead::take(buffer);
    if (!head)
        return buffer.pos() == 0;
    if (const auto body = head->bodyIn(buffer.peek(input.size())); body && body->size > buffer.bytesAvailable())
        return false;
    const QList<Challenge> challenges = Challenge::parse(head->values("proxy-authenticate"));
    const ProxyServer proxy{u"http"_s, {u"proxy"_s, 1}, u"CORP\\alice"_s, u"secret"_s};
    return std::ranges::all_of(ProxyLogin::candidates(challenges, proxy, {u"api"_s, 443}), [&](const auto &login) {
        const QByteArray answer = login->proceed(challenges);
        return !answer.contains('\n') && !answer.contains('\r');
    });
}

bool watchHolds(const QByteArray &input)
{
    ResourceModel model;
    model.sort(1, Qt::AscendingOrder);
    model.setFilter(u"!zzz"_s);
    for (const QByteArray &line : input.split('\n')) {
        for (const Result<Table> &table : {Table::fromEvent(line), Table::fromPage(line)}) {
            if (table)
                model.apply(table->columns, table->rows);
        }
    }
    for (int cell = 0; cell < model.rowCount() * model.columnCount(); ++cell) {
        if (!isPrintable(model.index(cell / model.columnCount(), cell % model.columnCount()).data().toString()))
            return false;
    }
    return true;
}

class ScriptedDuplex : public Duplex
{
public:
    using Duplex::Duplex;
    QString protocol() const override { return objectName(); }
    void send(const QByteArray &message) override { emit sent(message); }
    void setPaused(bool) override {}
};

// What an exec makes of these messages: its output, then how it ended.
QByteArray outcomeOf(const QString &protocol, const QByteArrayList &messages)
{
    ScriptedDuplex carrier;
    carrier.setObjectName(protocol);
    ChannelWire wire({}, {{}, {"true"}, true});
    QByteArray output;
    QByteArray ends;
    QObject::connect(&wire, &ExecWire::output, [&output](const QByteArray &bytes) { output += bytes; });
    QObject::connect(&wire, &ExecWire::exited, [&ends] { ends += 'x'; });
    QObject::connect(&wire, &ExecWire::failed,
                     [&ends](const Error &error) { ends += isPrintable(error.message) ? "f" : "??"; });
    wire.carryOver(&carrier);
    for (const QByteArray &message : messages)
        emit carrier.received(message);
    emit carrier.closed({Error::Kind::ConnectionLost, u"closed"_s});
    return ends.size() == 1 ? QByteArray(output + ends) : QByteArray();
}

// Exactly one end, and SPDY gives the same however its bytes are cut up.
bool framesHold(const QByteArray &input)
{
    QByteArrayList pieces;
    for (qsizetype at = 0; at < input.size(); at += 5)
        pieces.append(input.mid(at, 5));
    const QString spdy = u"SPDY/3.1+v4.channel.k8s.io"_s;
    const QByteArray whole = outcomeOf(spdy, {input});
    return !outcomeOf(u"v5.channel.k8s.io"_s, input.split('\n')).isEmpty() && !whole.isEmpty()
        && (outcomeOf(spdy, pieces) == whole || !SpdyReader().feed(input));
}

bool listingHolds(const QByteArray &input)
{
    (void)parseRecords(input);
    parseLinkTarget(input, "/d/link", 6);
    (void)parseNames(input, "1,");
    parseChecksums(input);
    const Result<QList<ListedFolder>> folders = parseListings(input, {"/d"});
    return !folders || std::ranges::all_of(folders->first().entries, [](const FileEntry &entry) {
        return FilePath::isPlainName(entry.name) && entry.size >= 0 && isPrintable(FilePath::display(entry.name));
    });
}

bool archiveHolds(const QByteArray &input)
{
    Gunzip gunzip([total = qsizetype(0)](QByteArrayView bytes) mutable {
        return (total += bytes.size()) < 1 << 20 ? Result(Done()) : Worker::cancelledError();
    });
    (void)gunzip.add(input);
    return std::ranges::all_of(unpackFiles(input),
                               [&input](const QByteArray &content) { return content.size() <= input.size(); });
}

bool terminalHolds(const QByteArray &input)
{
    Screen screen;
    screen.resize({20, 6});
    for (const QByteArray &piece : input.split('\xfe')) {
        screen.feed(piece);
        if (piece.size() > 1)
            screen.resize({2 + uchar(piece.back()) % 40, 1 + uchar(piece.front()) % 12});
    }
    const CellPosition cursor = screen.cursor();
    return cursor.line >= screen.topLine() && cursor.line < screen.endLine() && isPrintable(screen.title())
        && !screen.allText().contains(u'\x1b');
}

bool logHolds(const QByteArray &input)
{
    LogSplitter splitter;
    LogLines lines;
    for (const QByteArray &connection : input.split('\xfe')) {
        splitter.resume();
        splitter.feed(connection, lines);
    }
    splitter.finish(lines);
    return lines.text.size() <= input.size() && isPrintable(LogText::parse(input).text.remove(u'\t'));
}

bool manifestHolds(const QByteArray &input)
{
    const Result<QList<QJsonObject>> objects = readManifests(QString::fromUtf8(input));
    return !objects || std::ranges::all_of(*objects, [](const QJsonObject &object) {
        return readManifests(manifestText(object, Secrets::Masked, true), object)
            && std::ranges::all_of(ObjectReport::of(object).troubles, isPrintable);
    });
}

QByteArray doubleQuoted(QByteArray json)
{
    return json.replace('\'', '"');
}

// Helm reads plain JSON as well as gzip, so the input reaches both.
bool helmRecordHolds(const QByteArray &input)
{
    const Result<HelmRecord> record = HelmRecord::decode(input.toBase64());
    if (!record)
        return isPrintable(record.error().message);
    const Result<QString> manifest = HelmTexts::manifest(*record, Secrets::Masked);
    const auto changes = HelmTexts::changes(*record, *record, Secrets::Masked);
    return (!changes || changes->isEmpty()) && isPrintable(HelmTexts::description(*record, Secrets::Masked))
        && isPrintable(HelmTexts::values(record->computedValues(), Secrets::Shown).remove(u'\n'))
        && (!manifest || isPrintable(QString(*manifest).remove(u'\n')));
}

bool logFieldsHold(const QByteArray &input)
{
    const QByteArrayList lines = input.split('\n');
    const LogFilter filter(QString::fromUtf8(lines.first()));
    LogMarker marker;
    LogProbe probe;
    return std::ranges::all_of(lines, [&](const QByteArray &line) {
        probe.reset({.text = line, .mark = marker.mark(line, 0)});
        filter.termsMetBy(probe);
        const LogFields &fields = probe.fields();
        const LogRoles roles = LogRoles::of(fields);
        messageOf(fields, roles.message);
        return (roles.time < 0 || timeOfField(fields.value(roles.time)).value_or(0) > -86'400'000'000'000 * 5)
            && (probe.mark().shape == LogShape::Fields) == (fields.count() > 0);
    });
}

bool surveyHolds(const QByteArray &input)
{
    Inventory inventory;
    inventory.hasLists = true;
    for (const SourceDescription &source : SourceDescription::all()) {
        Shelf shelf{source.source, source.kind, {}, true};
        for (const Result<ItemBatch> &batch :
             {ItemBatch::fromPage(source.source, input), ItemBatch::fromEvent(source.source, input)}) {
            for (const ItemPtr &item : batch ? batch->items : QList<ItemPtr>())
                shelf.items.insert({item->namespaceName, item->name}, item);
        }
        inventory.shelves.append(shelf);
    }
    return std::ranges::all_of(Assessment::of(inventory, 2'000'000'000).survey.problems, [](const Problem &problem) {
        return isPrintable(problem.text) && !problem.steps.isEmpty();
    });
}

bool usageHolds(const QByteArray &input)
{
    for (const Result<UsageFigures> &figures : {parseMetrics(input, true), parseKubeletSummary(input, true)}) {
        const Amounts total = figures ? figures->total().value_or(Amounts()) : Amounts();
        if (total.cpu < 0 || total.memory < 0 || !std::isfinite(total.cpu + total.memory))
            return false;
    }
    const Result<QList<QPointF>> points = parsePrometheusAnswer(input);
    return !points || std::ranges::is_sorted(*points, {}, &QPointF::x);
}

// A body is passed on as it came, and a request never leaves the cluster's path.
bool lentRequestHolds(const QByteArray &input)
{
    QBuffer wire;
    wire.setData(input);
    wire.open(QIODevice::ReadOnly);
    const std::optional<HttpHead> head = HttpHead::take(wire);
    Result<LentRequest> request = LentRequest::from(head.value_or(HttpHead()), "/c");
    if (!request)
        return true;
    const QByteArray rest = input.sliced(wire.pos());
    const Result<QByteArray> body = request->takeBody(wire);
    const QByteArrayList words = head->firstLine.split(' ');
    const bool isHarmless = request->effect() == LentRequest::Effect::None;
    return (!body || rest.startsWith(*body)) && !words[1].split('?').first().contains("/../")
        && (!isHarmless || words[0] == "GET" || words[0] == "HEAD" || words[1].contains("/portforward")
            || words[1].contains("/selfsubject"));
}

// Whatever the host is, it makes no further word, and none that starts with a dash.
bool tunnelCommandHolds(const QByteArray &input)
{
    const QString text = QString::fromUtf8(input);
    const Result<QStringList> plain = TunnelCommand::split(text.section(u'\n', 0, 0));
    const Result<QStringList> filled =
        TunnelCommand::wordsFor(text.section(u'\n', 0, 0), {text.section(u'\n', 1), 443});
    const auto startsWithDash = [](const QString &word) { return word.startsWith(u'-'); };
    return !filled || std::ranges::equal(*plain, *filled, {}, startsWithDash, startsWithDash);
}

} // namespace

const QList<FuzzTarget> &FuzzTarget::all()
{
    static const QByteArray table =
        "{'kind':'Table','columnDefinitions':[{'name':'Name'},{'name':'Restarts'},{'name':'Age'}],'rows':[{'cells':['a'"
        ",'2 (5m ago)',7],"
        "'object':{'metadata':{'name':'a','uid':'1','labels':{'k':'v'},'creationTimestamp':'2024-01-01T00:00:00Z'}}}]}";
    static const QByteArray failure =
        doubleQuoted("{'status':'Failure','message':'m','details':{'causes':[{'reason':'ExitCode','message':'3'}]}}");
    static const QList<FuzzTarget> targets{
        {"kubeconfig",
         kubeConfigHolds,
         {"current-context: a\ncontexts:\n- {name: a, context: {cluster: c, user: u, namespace: n}}\nclusters:\n- "
          "name: c\n  cluster: &c\n    server: https://h:1/p\n"
          "    proxy-url: http://p\n    certificate-authority-data: QQ==\n- {name: d, cluster: {<<: *c, "
          "insecure-skip-tls-verify: yes}}\nusers:\n- name: u\n  user:\n"
          "    as: x\n    as-user-extra: {k: [v]}\n    exec: {command: c, args: [a], env: [{name: n, value: v}], "
          "apiVersion: client.authentication.k8s.io/v1beta1}\n"}},
        {"proxy-url",
         proxyUrlHolds,
         {"https://u%40:p@ss@[2001:db8::1]:3128/", "socks5://proxy.test", ".corp.test,10.0.0.0/8,[::1]:6443,*.a:443"}},
        {"connect-reply",
         connectReplyHolds,
         {"HTTP/1.1 407 No\r\nProxy-Authenticate: Digest realm=\"a\\\"\", nonce=\"n\", qop=\"auth\", stale=true, "
          "algorithm=MD5-sess, Basic realm=x\r\n"
          "Transfer-Encoding: chunked\r\n\r\n2\r\nab\r\n0\r\n\r\n",
          "HTTP/1.1 407 No\r\nContent-Length: 1\r\nProxy-Authenticate: NTLM "
          "TlRMTVNTUAACAAAAAAAAADAAAAAFgokAAQIDBAUGBwgAAAAAAAAAABAAEAAwAAAABwAIAAECAwQFBgcIAAAAAA==\r\n\r\nx"}},
        {"watch",
         watchHolds,
         {doubleQuoted(table + "\n{'type':'DELETED','object':" + table
                       + "}\n{'type':'ERROR','object':{'kind':'Status','code':410}}\n")}},
        {"frames",
         framesHold,
         {"\x01out\n\x02"
          "err\n\x03"
              + failure,
          QByteArray::fromHex("800300020000000400000001"
                              "800300060000000400000002")
              + SpdyFrame::data(3, "out", true) + SpdyFrame::data(1, failure, true) + SpdyFrame::data(7, {})
              + QByteArray::fromHex("80030003000000080000000700000005")}},
        {"listing",
         listingHolds,
         {"r\n81a4 5 100 101 7 8 9 10 /d/a b//\na1ff 1 1 1 0 0 0 0 /d/link//\n41ed 0 0 0 0 0 0 0 /d/.x//\n",
          "'/d/link' -> 'target'\n"}},
        {"archive",
         archiveHolds,
         {*packFiles({{{"a/b"}, "content"}, {{QByteArray(120, 'n')}, {}}}), gzipped(QByteArray(3000, 'z'), 1)}},
        {"terminal",
         terminalHolds,
         {"\x1b(P$q?\x1b\\\xcc\x81\x1b([2b",
          "a\x1b[1;31m\xe6\x97\xa5"
          "e\xcc\x81\r\n\x1b[2;4r\x1b[3L\x1b#6\t\xfe\x1b[?1049h\x1b]0;t\a\x1b[5@\x1b[2b\xfe\x1b[?1049l\x1b(0q\x1b"
          "7\x1bM\x1b"
          "8\x1bP$qm\x1b\\"}},
        {"log",
         logHolds,
         {"2024-01-01T00:00:00.5+01:00 \x1b[38;2;1;2;3ma\x1b]0;t\a\n\xfe"
          "2024-01-01T00:00:01Z b"}},
        {"manifest",
         manifestHolds,
         {"apiVersion: v1\nkind: Secret\nmetadata: {name: a, labels: {b: 1}}\nstringData:\n  k: |\n    a\n    "
          "b\n---\nkind: List\nitems:\n- {apiVersion: v1, kind: Pod, metadata: {name: p}, "
          "spec: {nodeName: x, containers: [{name: c}]}, status: {containerStatuses: [{name: c, state: {waiting: "
          "{reason: ErrImagePull}}}]}}\n"}},
        {"helm-record",
         helmRecordHolds,
         {doubleQuoted("{'name':'a','info':{'description':'no hunter2'},'config':{'password':'hunter2','a':null},"
                       "'chart':{'values':{'a':[1]}},'manifest':'---\\nkind: Secret\\nstringData: {a: b}\\n',"
                       "'hooks':[{'path':'h','manifest':'kind: Job','events':['test']}]}"),
          gzipped(doubleQuoted("{'name':'a','info':{}}"), 1)}},
        {"logfields",
         logFieldsHold,
         {"level>=warn a.b=\"x*\" took<1m2s "
          "!/y+/\n{\"level\":50,\"ts\":1.7e9,\"a\":{\"b\":[\"x\\u00e9\",{}]},\"@mt\":\"{a.b}\"}\n"
          "\tat a.B(B.java:1)\nlevel=info msg=\"a \\\"b\\\"\" took=3ms"}},
        {"survey",
         surveyHolds,
         {doubleQuoted(
             "{'kind':'List','items':[{'metadata':{'name':'a','labels':{'app':'b'}},'spec':{'selector':{'app':'c'},"
             "'containers':[{'name':'m'}]},'status':{'phase':'Running','conditions':[{'type':'Ready','status':'False'}]"
             ","
             "'containerStatuses':[{'name':'m','state':{'waiting':{'reason':'CrashLoopBackOff'}}}]}}]}")}},
        {"usage",
         usageHolds,
         {doubleQuoted("{'items':[{'metadata':{'name':'a'},'containers':[{'usage':{'cpu':'1n','memory':'1Ki'}}]}]}"),
          doubleQuoted("{'node':{'cpu':{'usageNanoCores':1},'memory':{'workingSetBytes':1}},'pods':[{'volume':"
                       "[{'pvcRef':{'name':'a'},'usedBytes':1,'capacityBytes':2}]}]}"),
          doubleQuoted("{'status':'success','data':{'resultType':'matrix','result':[{'values':[[1,'2'],[2,'3']]}]}}")}},
        {"lent-request",
         lentRequestHolds,
         {"POST /c/api/v1/namespaces/a/pods/b/exec?c=%2e HTTP/1.1\r\nTransfer-Encoding: "
          "chunked\r\n\r\n1;a\r\nb\r\n0\r\n\r\nGET"}},
        {"tunnel-command", tunnelCommandHolds, {"nc -x 'a b' c\\ d %h --port=%p 1%%\napi.test"}},
        {"agent-side", agentSideHolds, agentSideSamples()},
        {"podhatch-side", podhatchSideHolds, podhatchSideSamples()},
        {"file-requests", fileRequestsHold, fileRequestSamples()},
        {"file-answers", fileAnswersHold, fileAnswerSamples()},
    };
    return targets;
}

} // namespace Podhatch
