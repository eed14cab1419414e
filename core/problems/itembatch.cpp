#include "core/problems/item.h"

#include "core/base/timestamp.h"
#include "core/kinds/kinddescription.h"
#include "core/problems/podailments.h"

#include <QDateTime>
#include <QJsonDocument>

#include <map>
#include <simdjson.h>
#include <unordered_map>

namespace Podhatch {

namespace {

// A place in a parsed document. One that does not exist is empty.
class JsonPlace
{
public:
    JsonPlace(simdjson::simdjson_result<simdjson::dom::element> element)
        : m_element(element)
    {
    }

    JsonPlace operator[](std::string_view key) const { return m_element[key]; }
    bool exists() const { return m_element.error() == simdjson::SUCCESS && !m_element.is_null(); }
    bool isList() const { return m_element.is_array(); }
    bool isTrue() const { return valueOr(false); }
    qint64 number() const { return valueOr(int64_t(0)); }
    std::string_view view() const { return valueOr(std::string_view()); }
    QByteArray bytes() const { return {view().data(), qsizetype(view().size())}; }
    QString text() const { return QString::fromUtf8(view().data(), qsizetype(view().size())); }
    std::string minified() const { return simdjson::minify(m_element.value_unsafe()); }
    qint64 time() const
    {
        return parseTimestamp({view().data(), qsizetype(view().size())}).value_or(0) / nanosecondsPerSecond;
    }

    template<typename Visit>
    void forEachItem(Visit visit) const
    {
        if (simdjson::dom::array list; m_element.get(list) == simdjson::SUCCESS) {
            for (const simdjson::dom::element item : list)
                visit(JsonPlace(simdjson::dom::element(item)));
        }
    }

    template<typename Visit>
    void forEachField(Visit visit) const
    {
        if (simdjson::dom::object fields; m_element.get(fields) == simdjson::SUCCESS) {
            for (const auto field : fields)
                visit(field.key, JsonPlace(simdjson::dom::element(field.value)));
        }
    }

private:
    template<typename T>
    T valueOr(T otherwise) const
    {
        T value{};
        return m_element.get(value) == simdjson::SUCCESS ? value : otherwise;
    }

    simdjson::simdjson_result<simdjson::dom::element> m_element;
};

// The fields to keep of an object. One without children is kept whole.
struct FieldTree
{
    static const FieldTree &of(Source source)
    {
        static const std::map<Source, FieldTree> trees = [] {
            std::map<Source, FieldTree> made;
            for (const SourceDescription &each : SourceDescription::all()) {
                FieldTree &tree = made[each.source];
                for (const QByteArray &path : each.fields)
                    tree.add(path.toStdString());
            }
            return made;
        }();
        return trees.at(source);
    }

    void add(const std::string &path)
    {
        const size_t dot = name == "annotations" ? std::string::npos : path.find('.');
        const std::string first = path.substr(0, dot);
        auto child = std::ranges::find(children, first, &FieldTree::name);
        if (child == children.end())
            child = children.insert(child, FieldTree{first, {}});
        if (dot != std::string::npos)
            child->add(path.substr(dot + 1));
    }

    void write(const JsonPlace &place, std::string &json) const
    {
        if (children.empty()) {
            json += place.exists() ? place.minified() : "null";
            return;
        }
        json += place.isList() ? '[' : '{';
        place.forEachItem([&](const JsonPlace &item) {
            write(item, json);
            json += ',';
        });
        for (const FieldTree &child : children) {
            if (const JsonPlace field = place[child.name]; field.exists()) {
                json.append("\"").append(child.name).append("\":");
                child.write(field, json);
                json += ',';
            }
        }
        if (json.back() == ',')
            json.pop_back();
        json += place.isList() ? ']' : '}';
    }

    std::string name;
    std::vector<FieldTree> children;
};

class ItemReader
{
public:
    explicit ItemReader(Source source)
        : m_source(source)
    {
    }

    ItemPtr read(const JsonPlace &object)
    {
        const JsonPlace metadata = object["metadata"];
        Item item;
        item.source = m_source;
        item.namespaceName = shared(metadata["namespace"].view());
        item.name = metadata["name"].text();
        if (m_source == Source::Warnings) {
            item.owner = controllerAt(object["involvedObject"]);
            item.facts = warningAt(object);
            return std::make_shared<const Item>(std::move(item));
        }
        item.uid = metadata["uid"].text();
        item.created = metadata["creationTimestamp"].time();
        item.deleted = metadata["deletionTimestamp"].time();
        item.labels = labelsAt(metadata);
        if (item.deleted)
            metadata["finalizers"].forEachItem([&](const JsonPlace &name) { item.finalizers << shared(name.view()); });
        metadata["ownerReferences"].forEachItem([&](const JsonPlace &owner) {
            if (owner["controller"].isTrue())
                item.owner = controllerAt(owner);
        });

        if (m_source == Source::Pods) {
            item.facts = podAt(object, item);
            return std::make_shared<const Item>(std::move(item));
        }
        item.facts = templateAt(object);
        const bool isHistory = m_source == Source::ControllerRevisions || item.owner.kind == u"Deployment.apps";
        if (!FieldTree::of(m_source).children.empty() && (!isHistory || item.podTemplate().revision <= 0))
            item.json = pared(object);
        return std::make_shared<const Item>(std::move(item));
    }

private:
    // Namespaces, labels, owners and nodes repeat from object to object.
    QString shared(std::string_view utf8)
    {
        QString &text = m_texts[std::string(utf8)];
        if (text.isNull())
            text = QString::fromUtf8(utf8.data(), qsizetype(utf8.size()));
        return text;
    }

    QString labelsAt(const JsonPlace &metadata)
    {
        std::string text = "\n";
        metadata["labels"].forEachField([&text](std::string_view key, const JsonPlace &value) {
            text.append(key).append("=").append(value.view()).append("\n");
        });
        return shared(text);
    }

    Controller controllerAt(const JsonPlace &reference)
    {
        std::string kind(reference["kind"].view());
        const std::string_view version = reference["apiVersion"].view();
        if (const size_t slash = version.find('/'); slash != std::string_view::npos)
            kind.append(".").append(version.substr(0, slash));
        return {shared(kind), shared(reference["name"].view()), shared(reference["uid"].view())};
    }

    QJsonObject pared(const JsonPlace &object) const
    {
        std::string json;
        FieldTree::of(m_source).write(object, json);
        return QJsonDocument::fromJson(QByteArray::fromRawData(json.data(), qsizetype(json.size()))).object();
    }

    WarningFacts warningAt(const JsonPlace &event)
    {
        constexpr size_t longestMessage = 2000;
        return {shared(event["reason"].view().substr(0, longestMessage)),
                shared(event["message"].view().substr(0, longestMessage)),
                std::clamp<qint64>(std::max(event["count"].number(), event["series"]["count"].number()), 1,
                                   std::numeric_limits<int>::max()),
                std::max({event["lastTimestamp"].time(), event["eventTime"].time(),
                          event["series"]["lastObservedTime"].time(), event["metadata"]["creationTimestamp"].time()})};
    }

    TemplateFacts templateAt(const JsonPlace &object)
    {
        const JsonPlace annotations = object["metadata"]["annotations"];
        const JsonPlace spec = m_source == Source::CronJobs ? object["spec"]["jobTemplate"]["spec"] : object["spec"];
        return {labelsAt(spec["template"]["metadata"]),
                std::max(object["revision"].number(),
                         annotations["deployment.kubernetes.io/revision"].bytes().toLongLong()),
                annotations["deployment.kubernetes.io/revision-history"].exists()};
    }

    bool isQuietlyReady(const JsonPlace &status) const
    {
        bool isWell = false;
        status["conditions"].forEachItem([&isWell](const JsonPlace &condition) {
            isWell |= condition["type"].view() == "Ready" && condition["status"].view() == "True";
        });
        const auto look = [&](const JsonPlace &container) {
            isWell &= !container["state"]["waiting"].exists()
                   && container["state"]["terminated"]["exitCode"].number() == 0
                   && container["lastState"]["terminated"]["finishedAt"].time() < m_now - restartsMatterFor;
        };
        status["containerStatuses"].forEachItem(look);
        status["initContainerStatuses"].forEachItem(look);
        return isWell;
    }

    // Most pods are plainly well, finished or queued. Only the others are converted, and then dropped.
    PodFacts podAt(const JsonPlace &object, const Item &item)
    {
        const JsonPlace spec = object["spec"];
        const JsonPlace status = object["status"];
        const std::string_view phase = status["phase"].view();
        PodFacts pod;
        pod.node = shared(spec["nodeName"].view());
        pod.hasEnded = phase == "Succeeded" || phase == "Failed";
        spec["volumes"].forEachItem([&](const JsonPlace &volume) {
            if (volume["persistentVolumeClaim"].exists())
                pod.claims.append(shared(volume["persistentVolumeClaim"]["claimName"].view()));
            else if (volume["ephemeral"].exists())
                pod.claims.append(QString(item.name + u'-' + shared(volume["name"].view())));
        });
        if (phase == "Succeeded") {
            pod.health = Health::Done;
        } else if (phase == "Running" && !item.deleted && isQuietlyReady(status)) {
            pod.health = Health::Good;
        } else if (phase == "Pending" && pod.node.isEmpty() && !status["conditions"].exists()) {
            pod.health = Health::Waiting;
            // Another scheduler may keep a queue on purpose.
            if (spec["schedulerName"].view() == "default-scheduler" && !spec["schedulingGates"].exists())
                pod.ailments = {unseenByScheduler(item.created)};
        } else {
            const QJsonObject json = pared(object);
            pod.health = KindDescription::of(u"", u"Pod").verdictOn(json).health;
            pod.ailments = ailmentsOf(json, item.created);
        }
        return pod;
    }

    Source m_source;
    qint64 m_now = QDateTime::currentSecsSinceEpoch();
    std::unordered_map<std::string, QString> m_texts;
};

} // namespace

Result<ItemBatch> ItemBatch::fromPage(Source source, const QByteArray &json)
{
    simdjson::dom::parser parser;
    const JsonPlace root = parser.parse(json.constData(), size_t(json.size()));
    if (!root["kind"].view().ends_with("List"))
        return notKubernetes();
    ItemBatch batch;
    batch.resourceVersion = root["metadata"]["resourceVersion"].bytes();
    batch.continueToken = root["metadata"]["continue"].bytes();
    ItemReader reader(source);
    root["items"].forEachItem([&](const JsonPlace &object) { batch.items.append(reader.read(object)); });
    return batch;
}

Result<ItemBatch> ItemBatch::fromEvent(Source source, const QByteArray &json)
{
    simdjson::dom::parser parser;
    const JsonPlace root = parser.parse(json.constData(), size_t(json.size()));
    const std::string_view type = root["type"].view();
    const JsonPlace object = root["object"];
    if (type.empty() || !object.exists())
        return notKubernetes();
    if (type == "ERROR")
        return statusError(int(object["code"].number()), QByteArray::fromStdString(object.minified()));
    ItemBatch batch;
    batch.resourceVersion = object["metadata"]["resourceVersion"].bytes();
    batch.areGone = type == "DELETED";
    if (type != "BOOKMARK")
        batch.items.append(ItemReader(source).read(object));
    return batch;
}

} // namespace Podhatch
