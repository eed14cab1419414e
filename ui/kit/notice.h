#pragma once

#include "ui/kit/widgets.h"

#include <QPointer>

#include <functional>

class QBoxLayout;
class QPushButton;

namespace Podhatch {

// A message in place of a modal box: what happened, what to do, and the buttons to do it.
class Notice : public QWidget
{
    Q_OBJECT

public:
    enum class Form {
        Banner, // A tinted card above content that is still of use.
        Page,   // Centred, instead of the content.
    };

    explicit Notice(Form form, QWidget *parent = nullptr);

    // Replaces the whole message, buttons and extra widget included. A banner also shows itself.
    void present(const char *iconName, Tone tone, const QString &title, const QString &text = {},
                 const QString &advice = {});
    // The first is the filled one, unless it only dismisses the notice.
    QPushButton *addButton(const QString &text, const char *objectName, const std::function<void()> &action);
    QPushButton *addDismissButton(const QString &text = tr("Dismiss"));
    void setTitle(const QString &title) { m_title->setText(title); } // In place of another.
    void setExtra(QWidget *widget);

    Tone tone() const { return m_tone; }
    QString title() const { return m_title->text(); }
    QString text() const { return m_text->text(); }

protected:
    void resizeEvent(QResizeEvent *event) override;
    void paintEvent(QPaintEvent *event) override;

private:
    void buildBanner();
    void buildPage();
    void arrange();

    Form m_form;
    Tone m_tone = Tone::Accent;
    IconLabel *m_icon;
    TextLabel *m_title;
    TextLabel *m_text;
    TextLabel *m_advice;
    QBoxLayout *m_extraSlot;
    QBoxLayout *m_buttons;
    QBoxLayout *m_body; // The words and the buttons.
    QList<QWidget *> m_added;
};

} // namespace Podhatch
