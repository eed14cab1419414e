#pragma once

#include "core/rollout/timeline.h"

#include <QPointer>
#include <QWidget>

class QPlainTextEdit;
class QPushButton;

namespace Podhatch {

class DiffView;
class TextLabel;

// All about one entry of a timeline, with its next step.
class EntryPane : public QWidget
{
    Q_OBJECT

public:
    explicit EntryPane(QWidget *parent = nullptr);

    // `livePods` are those of the entry's pods that still exist.
    void showEntry(const std::optional<TimelineEntry> &entry, const RolloutHistory &history,
                   const QStringList &livePods);
    void takeStep(); // If there is one.

signals:
    void undoRequested(qint64 revision);
    void previousLogRequested(const QString &pod, const QString &container);
    void podRequested(const QString &pod);

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    void showRevision(const TimelineEntry &entry, const RolloutHistory &history);
    void showHappening(const TimelineEntry &entry, const QStringList &livePods);
    void offer(const QString &text, const std::function<void()> &step);

    TextLabel *m_title;
    TextLabel *m_subtitle;
    QPushButton *m_button;
    DiffView *m_diff;
    QPlainTextEdit *m_words;
    std::function<void()> m_step;
    QString m_compared; // The records that the diff is of.
    QPointer<QObject> m_comparison;
};

} // namespace Podhatch
